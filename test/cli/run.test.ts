import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands';
import { version } from '../../package.json';
import { call, callJson, folderOf } from './call';
import { confOf, fileOf } from './inputs';

test('lists the commands, and prints the version', async () => {
  const { code, stdout } = await call(['--help']);
  expect(code).toBe(0);
  for (const name of Object.keys(COMMANDS)) expect(stdout).toContain(`\n  ${name} `);
  expect(await call(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test.each(Object.entries(COMMANDS))('%s --help lists its flags', async (name, { flags }) => {
  const { code, stdout } = await call([name, '--help']);
  expect(code).toBe(0);
  for (const flag of [...Object.keys(flags), 'json']) expect(stdout).toContain(`--${flag}`);
});

test.each([
  [[], 'No command'],
  [['chekc', 'x'], 'Did you mean "check"?'],
  [['constructor'], 'not a command'],
  [['check'], 'check PATH...'],
  [['plan', 'x'], 'plan OLD NEW'],
  [['check', 'x', '--acept', 'y'], 'Did you mean "--accept"?'],
  [['check', 'x', '--accept'], 'needs a value'],
  [['check', 'x', '--help=yes'], 'takes no value'],
  [['check', 'x', '--proxy-version', '4.1.1'], 'is not a release'],
])('%j is a wrong call', async (argv, cause) => {
  expect(await call(argv)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(await callJson(argv)).toMatchObject({ code: 2, stderr: '', error: { code: 'wrong-call' } });
});

test.each(['check', 'import', 'graph'])('%s says why it cannot read an input', async (command) => {
  const failure = async (path: string) => (await callJson([command, path])).error;
  expect(await failure('no/such/path')).toMatchObject({ code: 'unreadable-input', path: 'no/such/path' });
  expect((await failure(folderOf({ 'notes.yaml': 'a: 1' }))).message).toContain('No proxy was found');
  expect((await failure(fileOf(''))).message).toContain('No proxy was found');
  expect((await failure(fileOf('a: 1'))).message).toContain('none of the inputs');
});

test('warns of an --accept that names no code', async () => {
  const { code, findings } = await callJson(['check', confOf(), '--accept', 'default-logn']);
  expect(code).toBe(0);
  expect(findings).toMatchObject([{ code: 'unknown-finding-code', message: expect.stringContaining('default-login') }]);
});
