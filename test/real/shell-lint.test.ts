import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { program } from './rig/install';

test('every shell script passes ShellCheck', () => {
  const scripts = execFileSync('git', ['ls-files', '*.sh', '.ci/run'], { encoding: 'utf8' }).trim().split('\n');
  expect(scripts).toContain('runtime/start.sh');
  const { status, stdout } = spawnSync(program('shellcheck'), scripts, { encoding: 'utf8' });
  expect([stdout, status]).toEqual(['', 0]);
});
