import type { Code } from '../../findings/codes';
import type { Outcome, Stop } from '../../groovy/outcome';
import type { AlgorithmModel } from '../../model/algorithm';
import type { Release } from '../../releases/release';
import type { ColumnUses, Row } from './rows';

/** A finding that has no place yet. */
export type Problem = readonly [code: Code, message: string];

/** A sharding algorithm with its props, as a function from a row to a name. */
export interface Router {
  readonly route: (row: Row) => Outcome<string>;
  /** Whether the answer is a whole name, or how one ends. */
  readonly by: 'name' | 'ending';
  /** Whether a data source that lacks the table is passed over. If not, the statement fails. */
  readonly skipsMissing: boolean;
  /** Absent where the answers cannot be listed, as when a column's text goes into the name. */
  readonly uses?: ColumnUses;
  /** A row without a node may be one that the table never holds. */
  readonly assuming?: boolean;
  /** It has no last answer, so rows past the last node are no surprise. */
  readonly endless?: boolean;
  /** How every answer starts and ends. */
  readonly frame?: readonly [start: string, end: string];
  /** What to change when a row has no node, given how many names there are to choose from. */
  readonly fix: (names: number) => string;
  /** For an auto algorithm, how many tables it makes. */
  readonly tables?: number;
  /** Equal for two routers only if they answer alike. */
  readonly identity: string;
}

/** What setting up an algorithm gives. With no router and no problem, a prop is bad, which other checks report. */
export interface Setup {
  readonly router?: Router;
  readonly problems?: readonly Problem[];
}

export interface RouterInput {
  readonly algorithm: AlgorithmModel;
  readonly columns: readonly string[];
  readonly release: Release;
  /** What the proxy takes the names to start with, and the fewest characters that follow in any of them. */
  readonly naming: { readonly prefix: string; readonly width: number };
}

/** A prop as Java's `Long.parseLong` reads it. */
export function wholeProp({ props }: AlgorithmModel, name: string, fallback?: string): bigint | undefined {
  const text = props[name] ?? fallback ?? '';
  return /^[+-]?\d{1,19}$/.test(text) ? BigInt(text) : undefined;
}

/** The finding for something that has no value. `subject` is a noun, and `invalid` the code for a real error. */
export function problemOf({ kind, reason }: Stop, subject: string, invalid: Code = 'invalid-expression'): Problem {
  if (kind === 'error') return [invalid, `The proxy cannot use ${subject}: ${reason}. Correct it.`];
  if (kind === 'limit') {
    return ['expression-too-large', `This library refuses ${subject}: ${reason}. Make it smaller or simpler.`];
  }
  return [
    'routing-undecided',
    `Cannot decide on ${subject}: ${reason}. Its routing is not proved, so test it on a proxy.`,
  ];
}
