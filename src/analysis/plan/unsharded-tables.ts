import { type DatabaseModel, logicalDataSources } from '../../model/database';
import { listed } from '../routing/names';
import { change, type Changes, inAnyCase, pairs } from './change';
import { fieldChanges } from './compare';
import type { SourcePlaces } from './data-sources';

/** The tables that some rule names, in lower case, each with its data source where `singleTables` gives one. */
export function namedTables(database: DatabaseModel): Map<string, string | undefined> {
  const { encryptTables, maskTables, shadow, singleTables } = database;
  const named = [...encryptTables, ...maskTables, ...(shadow?.tables ?? [])];
  const tables = new Map<string, string | undefined>(named.map((table) => [inAnyCase(table), undefined]));
  for (const entry of singleTables.tables === 'all' ? [] : singleTables.tables) {
    const parts = entry.split('.');
    tables.set(parts.at(-1)!.toLowerCase(), parts[0] === '*' ? undefined : parts[0]);
  }
  return tables;
}

export function* broadcastChanges(
  path: string,
  before: DatabaseModel,
  after: DatabaseModel,
  wasSharded: ReadonlySet<string>,
): Changes {
  const [old, current] = [before, after].map(({ broadcastTables }) => broadcastTables.map((name) => ({ name })));
  for (const { name, before: a, after: b } of pairs(old, current, inAnyCase)) {
    if (!b) {
      const message = `${name} is no longer a broadcast table, so its copies would drift apart or not be seen. Drop the spare copies first, and then accept the risk.`;
      yield change('table-removed', `${path}.broadcastTables`, message);
    } else if (!a && !wasSharded.has(name.toLowerCase())) {
      yield change(
        'item-added',
        `${path}.broadcastTables`,
        `${name} becomes a broadcast table. Each data source needs a full copy of it.`,
      );
    }
  }
}

/** Whether an entry such as `ds_0.*` covers another, such as `ds_0.customers`. */
function covers(entry: string, other: string, places: SourcePlaces): boolean {
  const [[source, ...names], [otherSource, ...otherNames]] = [entry.split('.'), other.split('.')];
  const sameName = (name: string, index: number): boolean =>
    name === '*' || name.toLowerCase() === otherNames[index]?.toLowerCase();
  return (source === '*' || places.match(otherSource, source)) && names.every(sameName);
}

export function* singleTableChanges(
  path: string,
  before: DatabaseModel,
  after: DatabaseModel,
  places: SourcePlaces,
): Changes {
  const [old, current] = [before, after].map(({ singleTables: { tables } }) => (tables === 'all' ? ['*.*'] : tables));
  const exact = new Set(current);
  const isCovered = (entry: string): boolean => exact.has(entry) || current.some((each) => covers(each, entry, places));
  const onEachSource = (entry: string): string[] =>
    entry.startsWith('*.') ? logicalDataSources(before).map((source) => source + entry.slice(1)) : [entry];
  const hidden = old.filter((entry) => !isCovered(entry) && !onEachSource(entry).every(isCovered));
  if (hidden.length > 0) {
    const message = `singleTables no longer covers ${listed(hidden)}, so unsharded tables there would not be seen. List them, or accept the risk if they are not needed.`;
    yield change('table-removed', `${path}.singleTables`, message);
  }
  yield* fieldChanges(
    `${path}.singleTables`,
    before.singleTables,
    after.singleTables,
    hidden.length > 0 ? ['tables'] : [],
  );
}
