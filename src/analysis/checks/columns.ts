import { finding } from '../../findings/finding';
import type { DatabaseModel, EncryptColumnModel, TableColumnsModel } from '../../model/database';
import { algorithmSpec } from '../../releases/algorithms';
import type { Release } from '../../releases/release';
import { checkDistinct, checkPresent, type Placed, placed, repeats } from './names';
import { type Findings, needs } from './scope';

function* checkTables(tables: readonly TableColumnsModel<{ name: string }>[], path: string): Findings {
  yield* checkDistinct(placed(tables, path), 'table');
  for (const { name, columns } of tables) {
    if (columns.length === 0)
      yield finding(
        'ignored-value',
        `${path}.${name}.columns`,
        `"${name}" has no columns, so the rule does nothing to it. Name a column.`,
      );
    yield* checkDistinct(placed(columns, `${path}.${name}.columns`), 'column');
  }
}

function physicalColumns(
  { cipher, assistedQuery, likeQuery, plainColumn }: EncryptColumnModel,
  path: string,
): Placed[] {
  const names = {
    'cipher.name': cipher.name,
    'assistedQuery.name': assistedQuery?.name,
    'likeQuery.name': likeQuery?.name,
    plainColumn,
  };
  return Object.entries(names).flatMap(([key, name]): Placed[] =>
    name === undefined ? [] : [[name, `${path}.${key}`]],
  );
}

function* checkEncryptFeatures(
  { cipher, assistedQuery, likeQuery, plainColumn }: EncryptColumnModel,
  release: Release,
  path: string,
): Findings {
  // Every release lets one plug-in make both the cipher text and the digest.
  const onePlugIn =
    assistedQuery?.encryptor.type === cipher.encryptor.type && !algorithmSpec('encryptor', cipher.encryptor.type);
  if (assistedQuery && !onePlugIn) yield* needs('assistedQuery', release, `${path}.assistedQuery`);
  if (likeQuery) yield* needs('likeQuery', release, `${path}.likeQuery`);
  if (plainColumn !== undefined) yield* needs('plainColumn', release, `${path}.plainColumn`);
}

export function* checkEncrypt(tables: DatabaseModel['encryptTables'], release: Release, path: string): Findings {
  yield* checkTables(tables, `${path}.tables`);
  for (const table of tables) {
    const physical: Placed[] = [];
    for (const column of table.columns) {
      const place = `${path}.tables.${table.name}.columns.${column.name}`;
      yield* checkEncryptFeatures(column, release, place);
      physical.push(...physicalColumns(column, place));
    }
    for (const [name, place] of physical) yield* checkPresent(name, 'column', place);
    for (const [name, place, first] of repeats(physical)) {
      yield finding(
        'duplicate-use',
        place,
        `The column "${name}" is already filled by ${first}, so an insert would name it twice. Give each its own column.`,
      );
    }
  }
}

export function* checkMask(tables: DatabaseModel['maskTables'], release: Release, path: string): Findings {
  if (tables.length > 0) yield* needs('mask', release, path);
  yield* checkTables(tables, `${path}.tables`);
}
