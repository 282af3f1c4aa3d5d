import { finding, type ProxyFinding } from '../../findings/finding';
import { suggest } from '../../findings/nearest';
import type { Findings } from './scope';

/** A name and the path where it stands. */
export type Placed = readonly [name: string, path: string];

export function placed(list: readonly { readonly name: string }[], path: string): Placed[] {
  return list.map(({ name }) => [name, `${path}.${name}`]);
}

export function listed(names: readonly string[], path: string): Placed[] {
  return names.map((name, index) => [name, `${path}[${index}]`]);
}

export function* checkPresent(value: string | readonly unknown[], what: string, path: string): Findings {
  if (typeof value === 'string' && value.trim() === '')
    yield finding('missing-value', path, `The name of the ${what} is empty. Give one.`);
  else if (value.length === 0) yield finding('missing-value', path, `There is no ${what}. Give at least one.`);
}

/** Each name that came before, with the path of its first use. */
export function* repeats(
  names: readonly Placed[],
  fold = (name: string) => name.toLowerCase(),
): Iterable<[...Placed, first: string]> {
  const seen = new Map<string, string>();
  for (const [name, path] of names) {
    const first = seen.get(fold(name));
    if (first === undefined) seen.set(fold(name), path);
    else yield [name, path, first];
  }
}

/** For names that the proxy compares in any case. */
export function* checkDistinct(names: readonly Placed[], what: string): Findings {
  for (const [name, path] of names) yield* checkPresent(name, what, path);
  for (const [name, path, first] of repeats(names)) {
    const message = `The ${what} "${name}" is also declared at ${first}, and the proxy ignores case. Keep one, or rename it.`;
    yield finding('duplicate-name', path, message);
  }
}

export function unknownReference([name, path]: Placed, what: string, known: Iterable<string>): ProxyFinding {
  return finding('unknown-reference', path, `"${name}" is not ${what}. ${suggest(name, known)}`);
}

export function* checkReferences(names: readonly Placed[], what: string, known: ReadonlySet<string>): Findings {
  for (const each of names) if (!known.has(each[0])) yield unknownReference(each, what, known);
}
