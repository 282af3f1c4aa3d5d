import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { vi } from 'vitest';

const FOLDER = resolve(__dirname, '../examples');

export const EXAMPLES = readdirSync(FOLDER, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

let runs = 0;

/** Runs an example's main.ts, and gives the YAML that it wrote. */
export async function synthExample(name: string) {
  const outdir = mkdtempSync(join(tmpdir(), 'example-'));
  vi.stubEnv('CDK8S_OUTDIR', outdir);
  try {
    await import(/* @vite-ignore */ `${join(FOLDER, name, 'main.ts')}?run=${runs++}`);
    const files = readdirSync(outdir).sort();
    return files.map((file) => readFileSync(join(outdir, file), 'utf8')).join('---\n');
  } finally {
    vi.unstubAllEnvs();
    rmSync(outdir, { recursive: true });
  }
}
