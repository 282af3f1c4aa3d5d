import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy, and returns it. An error from `check` ends the wait. */
export async function until<T>(what: string, check: () => T | Promise<T>, seconds = 180, pauseMilliseconds = 100) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Waited ${seconds} s for ${what}.`);
    await sleep(pauseMilliseconds);
  }
}

/** Whether a promise is fulfilled, for use with `until`. */
export function succeeds(attempt: Promise<unknown>) {
  return attempt.then(
    () => true,
    () => false,
  );
}
