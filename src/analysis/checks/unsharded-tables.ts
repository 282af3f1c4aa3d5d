import { finding } from '../../findings/finding';
import { suggest } from '../../findings/nearest';
import type { Protocol } from '../../model/config';
import { type DatabaseModel, logicalDataSources } from '../../model/database';
import { DIALECT, speaks } from '../../releases/dialect';
import { describeSpan, type Release } from '../../releases/release';
import { layoutsOf } from '../routing/table-layout';
import { checkPresent, checkReferences, listed, type Placed, placed } from './names';
import { type Findings, needs } from './scope';

function lowerCase(names: readonly string[]): Set<string> {
  return new Set(names.map((name) => name.toLowerCase()));
}

function shardedNames({ sharding }: DatabaseModel): string[] {
  return [...(sharding?.tables ?? []), ...(sharding?.autoTables ?? [])].map(({ name }) => name);
}

function* checkBroadcast(database: DatabaseModel, path: string): Findings {
  const sharded = lowerCase(shardedNames(database));
  for (const [name, place] of listed(database.broadcastTables, `${path}.broadcastTables`)) {
    yield* checkPresent(name, 'table', place);
    if (!sharded.has(name.toLowerCase())) continue;
    yield finding(
      'duplicate-use',
      place,
      `"${name}" is a sharded table too, and a table is either split or copied. Remove it from one rule.`,
    );
  }
}

/** Where broadcast tables are part of the sharding rule, they reach only the data sources of its tables. */
function* checkBroadcastReach(database: DatabaseModel, release: Release, path: string): Findings {
  if (database.broadcastTables.length === 0 || speaks(release, 'broadcastRule')) return;
  const layouts = layoutsOf(database, release, path);
  if (layouts.length === 0 || layouts.some(({ sources }) => sources.length === 0)) return;
  const reached = new Set(layouts.flatMap(({ sources }) => sources));
  const missed = logicalDataSources(database).find((name) => !reached.has(name));
  if (missed === undefined) return;
  const message =
    `In release ${release}, broadcast tables skip "${missed}", since no sharded table is there. In ` +
    `${describeSpan(DIALECT.broadcastRule)} they reach it, so copy them to it before such an upgrade.`;
  yield finding('partial-broadcast', `${path}.broadcastTables`, message);
}

/** The tables that other rules name must be among those that clients can see. */
function* checkVisible(database: DatabaseModel, singles: readonly string[], path: string): Findings {
  if (singles.includes('*')) return;
  const visible = lowerCase([...shardedNames(database), ...database.broadcastTables, ...singles]);
  const named = [
    ...placed(database.encryptTables, `${path}.encrypt.tables`),
    ...placed(database.maskTables, `${path}.mask.tables`),
    ...placed(database.shadow?.tables ?? [], `${path}.shadow.tables`),
  ];
  for (const [name, place] of named.filter(([each]) => !visible.has(each.toLowerCase()))) {
    const fix = visible.size > 0 ? ` If it is misspelt: ${suggest(name, visible)}` : '';
    yield finding(
      'invisible-table',
      place,
      `"${name}" is not sharded, broadcast or among the single tables, so an existing table of that name stays hidden. List it in singleTables.${fix}`,
    );
  }
}

function* checkSingleList(
  database: DatabaseModel,
  tables: readonly string[],
  protocol: Protocol,
  path: string,
): Findings {
  const logical = new Set(logicalDataSources(database));
  const form = protocol === 'MySQL' ? 'source.table or source.*' : 'source.schema.table, source.schema.* or source.*.*';
  const entries = listed(tables, `${path}.singleTables`).flatMap(([line, place]) =>
    line.split(',').map((entry): Placed => [entry, place]),
  );
  const names: string[] = [];
  for (const [entry, place] of entries) {
    const parts = entry.split('.');
    const lacksSchema = protocol !== 'MySQL' && parts.length === 2;
    if (parts.includes('') || !(parts.length === 2 || (parts.length === 3 && protocol !== 'MySQL'))) {
      yield finding('invalid-name', place, `"${entry}" does not name a table for ${protocol}. Write ${form}.`);
    } else {
      yield* checkReferences([[parts[0], place]], 'a data source outside groups and pairs, a group or a pair', logical);
    }
    if (lacksSchema && parts[1] !== '*') {
      yield finding(
        'ignored-value',
        place,
        `"${entry}" names no schema, so the proxy shows every table of "${parts[0]}". Write ${form}.`,
      );
    }
    names.push(parts[parts.length - 1]);
  }
  yield* checkVisible(database, names, path);
}

/** Broadcast tables, single tables and the default data source. */
export function* checkUnshardedTables(
  database: DatabaseModel,
  protocol: Protocol,
  release: Release,
  path: string,
): Findings {
  const { tables, defaultDataSource } = database.singleTables;
  yield* checkBroadcast(database, path);
  yield* checkBroadcastReach(database, release, path);
  if (tables !== 'all') {
    yield* needs('singleTableList', release, `${path}.singleTables`);
    yield* checkSingleList(database, tables, protocol, path);
  }
  if (defaultDataSource === undefined) return;
  const known = new Set([...logicalDataSources(database), ...database.dataSources.map(({ name }) => name)]);
  yield* checkReferences([[defaultDataSource, `${path}.defaultDataSource`]], 'a data source, a group or a pair', known);
}
