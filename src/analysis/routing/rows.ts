import { type Cover, coverOf, describeKey, type Key, type KeyUse, mergeUses, type Probe, scattered } from './keys';

/** The values of a row's sharding columns. */
export type Row = Readonly<Record<string, Key>>;

export type ColumnUses = ReadonlyMap<string, KeyUse>;

export interface ProbeRow extends Omit<Probe, 'key'> {
  readonly row: Row;
}

/** The most rows to try for a table with so many nodes. */
export function budgetFor(nodes: number): number {
  return 50_000 + 3 * nodes;
}

export function mergeColumns(all: readonly ColumnUses[]): ColumnUses {
  const merged = new Map<string, KeyUse>();
  for (const [column, use] of all.flatMap((uses) => [...uses])) {
    const earlier = merged.get(column);
    merged.set(column, earlier ? mergeUses(earlier, use) : use);
  }
  return merged;
}

const SAMPLED_ROWS = 8192;

/** Every combination of the columns' keys, or a sample of them where there are more than `budget`. */
export function rowsOf(uses: ColumnUses, budget: number): { rows: Iterable<ProbeRow>; exact: boolean } {
  const columns = [...uses.keys()];
  const covers: Cover<Probe>[] = [...uses.values()].map((use) => coverOf(use, budget));
  const size = covers.reduce((product, { items }) => product * items.length, 1);
  const fits = covers.length === 1 || size <= budget;

  function* rows(): Iterable<ProbeRow> {
    for (let index = 0; index < (fits ? size : SAMPLED_ROWS); index++) {
      const row: Record<string, Key> = Object.create(null);
      let [weight, rest] = [1, index];
      let tier: Probe['tier'] = 'usual';
      for (let column = covers.length - 1; column >= 0; column--) {
        const { items } = covers[column];
        const probe = items[(fits ? rest : scattered(index * covers.length + column)) % items.length];
        rest = Math.floor(rest / items.length);
        row[columns[column]] = probe.key;
        weight *= probe.weight;
        if (tier !== 'rare' && probe.tier !== 'usual') tier = probe.tier;
      }
      yield { row, weight, tier };
    }
  }
  return { rows: rows(), exact: fits && covers.every(({ exact }) => exact) };
}

/** A row as a message gives it, such as `user_id = 1 and order_id = 2`. */
export function describeRow(row: Row): string {
  const values = Object.entries(row).map(([column, key]) => `${column} = ${describeKey(key)}`);
  return values.join(' and ') || 'every row';
}
