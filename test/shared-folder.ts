import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** A file of the reference material that sits beside the checkout. */
export const sharedPath = (...parts: string[]) => resolve(__dirname, '../../shared', ...parts);

/** For `skipIf`. In CI nothing is skipped, so a missing folder fails there. */
export const sharedIsAbsent = !existsSync(sharedPath('cases')) && !process.env.CI;
