import { finding } from '../../findings/finding';
import type { DatabaseModel } from '../../model/database';
import type { Release } from '../../releases/release';
import { layoutsOf } from '../routing/table-layout';
import { placed } from './names';
import type { Findings } from './scope';

function* checkTables(database: DatabaseModel, release: Release, path: string): Findings {
  const { tables = [], autoTables = [] } = database.sharding ?? {};
  const sharded = new Set([...tables, ...autoTables].map(({ name }) => name.toLowerCase()));
  const others = [
    ...placed(database.encryptTables, `${path}.encrypt.tables`),
    ...placed(database.maskTables, `${path}.mask.tables`),
  ].filter(([name]) => !sharded.has(name.toLowerCase()));
  if (others.length === 0) return;

  const owners = new Map<string, string>();
  for (const { name, nodes } of layoutsOf(database, release, path)) {
    for (const { table } of nodes?.list ?? []) owners.set(table.toLowerCase(), name);
  }
  for (const [name, place] of others) {
    const owner = owners.get(name.toLowerCase());
    if (owner === undefined) continue;
    const message = `"${name}" is a node of the sharded table "${owner}". Statements name "${owner}", so its values stay in plain text. Use that name.`;
    yield finding('physical-name', place, message);
  }
}

function* checkMaskedColumns({ encryptTables, maskTables }: DatabaseModel, path: string): Findings {
  const encrypted = new Map(encryptTables.map(({ name, columns }) => [name.toLowerCase(), columns]));
  for (const table of maskTables) {
    const columns = encrypted.get(table.name.toLowerCase()) ?? [];
    const owners = new Map(columns.map(({ name, cipher }) => [cipher.name.toLowerCase(), name]));
    const masked = new Set(table.columns.map(({ name }) => name.toLowerCase()));
    for (const [name, place] of placed(table.columns, `${path}.mask.tables.${table.name}.columns`)) {
      const owner = owners.get(name.toLowerCase());
      if (owner === undefined || masked.has(owner.toLowerCase())) continue;
      yield finding(
        'physical-name',
        place,
        `"${name}" holds the cipher text of "${owner}". Clients read "${owner}", which is not masked. Use that name.`,
      );
    }
  }
}

/** Encryption and masking match the names that statements use, and pass over a name of the back end without a word. */
export function* checkPhysicalNames(database: DatabaseModel, release: Release, path: string): Findings {
  yield* checkTables(database, release, path);
  yield* checkMaskedColumns(database, path);
}
