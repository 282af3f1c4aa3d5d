import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { run } from '../../src/cli/run';

/** Runs the command line in this process. */
export async function call(argv: string[], env: Record<string, string | undefined> = process.env) {
  let stdout = '';
  let stderr = '';
  const code = await run(argv, { stdout: (text) => (stdout += text), stderr: (text) => (stderr += text), env });
  return { code, stdout, stderr };
}

/** The same with `--json`, and stdout parsed. */
export async function callJson(argv: string[], env?: Record<string, string | undefined>) {
  const { stdout, ...rest } = await call([...argv, '--json'], env);
  return { ...rest, ...JSON.parse(stdout) };
}

/** A folder with these files, removed when the test ends. */
export function folderOf(files: Record<string, string | Buffer>) {
  const folder = mkdtempSync(join(tmpdir(), 'cdk8s-shardingsphere-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
