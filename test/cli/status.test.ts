import { expect, test } from 'vitest';
import { selectorText } from '../../src/cli/status/objects';
import { causeIn } from '../../src/cli/status/problems';
import { call } from './call';

test.each([
  [['shop'], 'kubectl is not on the PATH'],
  [['deploy/shop'], 'is not the name of a Deployment'],
  [['shop', '--timeout', '5m'], 'Add --wait'],
  [['shop', '--wait', '--timeout', 'soon'], 'Write it as 90s'],
])('status %j exits with 2', async (args, message) => {
  expect(await call(['status', ...args], { PATH: '/nowhere' })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test.each([
  [
    'cdk8s-shardingsphere: warning: a newline\nException in thread "main" A\n\tat x\nCaused by: B\n\t... 3 more\n',
    'Caused by: B',
  ],
  ['cdk8s-shardingsphere: key "a" of Secret "b" is empty\n', 'key "a" of Secret "b" is empty'],
  ['Exception in thread "main" bad YAML\n      password: hunter2\n      ^\n', 'Exception in thread "main" bad YAML'],
  ['Caused by: cannot read "\\U00000068\\U00000069"', 'Caused by: cannot read "***"'],
  ['', undefined],
])('the cause in %j', (log, cause) => {
  expect(causeIn(log)).toBe(cause);
});

test('a selector with expressions is passed whole', () => {
  const matchExpressions = [
    { key: 'b', operator: 'NotIn', values: ['x', 'y'] },
    { key: 'c', operator: 'DoesNotExist' },
  ];
  expect(selectorText({ matchLabels: { a: '1' }, matchExpressions })).toBe('a=1,b notin (x,y),!c');
});
