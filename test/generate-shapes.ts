import { execFileSync } from 'node:child_process';

/** The source imports a table that is generated from its own types. */
export default function setup() {
  execFileSync(process.execPath, ['scripts/generate-shapes.mjs'], { stdio: 'inherit' });
}
