import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';

test('imports/ is what `npm run import` generates', ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'imports-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync('npm', ['run', 'import', '--', '--output', folder], { stdio: 'pipe' });
  const bindingsIn = (parent: string) => readFileSync(join(parent, 'monitoring.coreos.com.ts'), 'utf8');
  expect(bindingsIn(folder)).toBe(bindingsIn('imports'));
});
