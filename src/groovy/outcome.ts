/** Why an expression has no value here. */
export interface Stop {
  /** `error`: the proxy throws too. `undecided`: beyond the subset. `limit`: past one of `LIMITS`. */
  readonly kind: 'error' | 'undecided' | 'limit';
  /** A clause that fits after a colon. */
  readonly reason: string;
}

export type Outcome<T> = { readonly kind: 'value'; readonly value: T } | Stop;

/** Each is checked before the time or memory that it guards is spent. docs/routing.md states them. */
export const LIMITS = {
  /** Names from one expression, and items of one list. */
  names: 200_000,
  /** Characters in an expression, outside `${...}`. */
  text: 10_000_000,
  /** Names, numbers and operators in an expression. */
  tokens: 500_000,
  /** The same for an algorithm's expression, which is evaluated for many keys. */
  algorithmTokens: 10_000,
  nesting: 200,
  /** Characters in one computed string. */
  string: 1_000,
  /** Operations and list items in one evaluation. */
  steps: 2_000_000,
} as const;

/** Not an `Error`, because it never leaves this library, and a stack trace for each tried key would be most of the cost. */
class Stopped {
  constructor(public readonly stop: Stop) {}
}

export function fail(reason: string): never {
  throw new Stopped({ kind: 'error', reason });
}

export function undecided(what: string): never {
  throw new Stopped({ kind: 'undecided', reason: `${what} is beyond what this library evaluates` });
}

export function overLimit(limit: number, unit: string): never {
  throw new Stopped({ kind: 'limit', reason: `it has more than ${limit.toLocaleString('en')} ${unit}` });
}

/** Runs code that may call `fail`, `undecided` or `overLimit`. */
export function attempt<T>(work: () => T): Outcome<T> {
  try {
    return { kind: 'value', value: work() };
  } catch (thrown) {
    if (thrown instanceof Stopped) return thrown.stop;
    throw thrown;
  }
}
