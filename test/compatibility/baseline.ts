import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from 'vitest';

export const baselineOf = (file: string) => readFileSync(file, 'utf8').split('\n').filter(Boolean);

/** Fails where a line of the baseline has gone, even under `-u`, which records only what was added. */
export async function expectOnlyAdditions(file: string, lines: string[]) {
  const current = new Set(lines);
  expect(
    baselineOf(file).filter((line) => !current.has(line)),
    `what ${file} promises and is gone`,
  ).toEqual([]);
  await expect(`${[...current].sort().join('\n')}\n`).toMatchFileSnapshot(resolve(file));
}
