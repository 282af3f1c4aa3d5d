import type { Value } from './values';

/** Text with placeholders. `texts` has one more entry than `slots`, and they alternate. */
export interface Template {
  readonly kind: 'template';
  readonly texts: readonly string[];
  readonly slots: readonly Expression[];
}

export interface Closure {
  readonly parameter: string;
  readonly body: Expression;
}

export interface Call {
  readonly kind: 'call';
  /** A static method has its class in the name, as in `Math.abs`. */
  readonly name: string;
  /** The receiver, if there is one, and then the arguments. */
  readonly operands: readonly Expression[];
  readonly closure?: Closure;
}

export type Expression =
  | Template
  | Call
  | { readonly kind: 'literal'; readonly value: Value }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'list'; readonly operands: readonly Expression[] }
  /** `name` is the operator as written, or `neg`, `[]`, `?`, `(int)`, `(long)`, `as int`, `as long`, `as String`. */
  | { readonly kind: 'operator'; readonly name: string; readonly operands: readonly Expression[] };

/** The variables that an expression reads, apart from its closures' parameters. */
export function variablesOf(expression: Expression, found = new Set<string>()): Set<string> {
  if (expression.kind === 'variable') return found.add(expression.name);
  if (expression.kind === 'literal') return found;
  for (const child of expression.kind === 'template' ? expression.slots : expression.operands)
    variablesOf(child, found);
  if (expression.kind === 'call' && expression.closure) {
    for (const name of variablesOf(expression.closure.body)) if (name !== expression.closure.parameter) found.add(name);
  }
  return found;
}
