import { type DatabaseModel, type DataSourceModel, logicalDataSources } from '../../model/database';
import { formatHost, visibleJdbcUrl } from '../../model/jdbc-url';
import type { Text } from '../../model/secret';
import { change, type Changes, pairs } from './change';
import { describeReference, fieldChanges, likeness, notComparable, settingChange } from './compare';

/** The parameters of a URL that choose other tables on the same server and database. */
const SCHEMA_PARAMETER = /(?:[?&;](?:currentSchema|databaseName|dbname)=|search_path(?:=|%3D))([\p{L}\d_,$%"+-]*)/iu;

/** Where PostgreSQL looks for tables unless it is told otherwise. */
const DEFAULT_SCHEMA = 'public';

/** Where a URL leads, without its login and options. A URL that is not understood has no address. */
function addressOf(url: Text): string | undefined {
  if (typeof url === 'object' && url.kind === 'secret') return describeReference({ ...url, revision: undefined });
  const parts = visibleJdbcUrl(url);
  if (!parts || parts.hosts.length === 0) return undefined;
  // In a malformed URL, part of a password can stand where the port or the database belongs.
  if (parts.hosts.some(({ port }) => Number.isNaN(port)) || /[^\p{L}\d_$.-]/u.test(parts.database ?? ''))
    return undefined;
  const schema = SCHEMA_PARAMETER.exec(typeof url === 'string' ? url : url.value)?.[1];
  return `${parts.hosts.map(formatHost).sort().join(',')}/${parts.database ?? ''}${schema && schema !== DEFAULT_SCHEMA ? ` (${schema})` : ''}`;
}

const isReference = (url: Text): boolean => typeof url === 'object' && url.kind === 'secret';

function samePlace(a: Text, b: Text): boolean {
  const address = addressOf(a);
  return address === undefined ? likeness(a, b) === 'same' : address === addressOf(b);
}

/** The data source that is written to, for each name that a node can have. */
function writersOf({ dataSources, shadow, readwriteGroups }: DatabaseModel): Map<string, DataSourceModel> {
  const writers = new Map(dataSources.map((source) => [source.name, source]));
  const aliases = [
    ...(shadow?.dataSources ?? []).map(({ name, productionDataSourceName }) => [name, productionDataSourceName]),
    ...readwriteGroups.map(({ name, writeDataSourceName }) => [name, writeDataSourceName]),
  ];
  // Twice, since a group may stand on a pair, or a pair on a group.
  for (const [name, target] of [...aliases, ...aliases])
    if (writers.has(target)) writers.set(name, writers.get(target)!);
  return writers;
}

/** Whether an old name and a new name of a data source or group are written to one database. */
export type SourceMatch = (before: string, after: string) => boolean;

export interface SourcePlaces {
  readonly match: SourceMatch;
  /** The new names that match an old one. */
  readonly successors: (before: string) => readonly string[];
}

/** Matches names by the database behind them, so that a rename, or a group put over a data source, moves nothing. */
export function sourcePlaces(before: DatabaseModel, after: DatabaseModel): SourcePlaces {
  const [old, current] = [writersOf(before), writersOf(after)];
  const byAddress = new Map<string | undefined, string[]>();
  for (const [name, { url }] of current) {
    if (!byAddress.get(addressOf(url))?.push(name)) byAddress.set(addressOf(url), [name]);
  }
  const known = new Map<string, string[]>();
  for (const [name, { url }] of old) {
    const address = addressOf(url);
    known.set(name, address === undefined ? [] : (byAddress.get(address) ?? []));
  }
  // A name that now points elsewhere has a change of its own.
  const successors = (name: string): readonly string[] => [name, ...(known.get(name) ?? [])];
  return { successors, match: (a, b) => a === b || successors(a).includes(b) };
}

function* urlChanges(path: string, name: string, before: Text, after: Text): Changes {
  if (likeness(before, after) === 'same') return;
  if (isReference(before) !== isReference(after)) {
    yield notComparable(path, `The URL of ${name}`, 'If it leads elsewhere, stored rows stay behind.');
  } else if (!samePlace(before, after)) {
    const [from, to] = [before, after].map((url) => addressOf(url) ?? 'another URL');
    const message =
      `${name} points at ${to}, not at ${from}, so the rows stored there would no longer be seen. Copy them first, ` +
      'or accept the risk if both lead to the same data.';
    yield change('data-source-moved', path, message);
  } else if (isReference(after)) {
    const message = `The Secret with the URL of ${name} has a new revision, and its content cannot be compared. If it leads elsewhere, stored rows stay behind.`;
    yield change('not-comparable', path, message);
  } else {
    yield change('item-changed', path, `The URL of ${name} changes, and still leads to ${addressOf(after)}.`);
  }
}

/** The data sources that hold nothing but copies, or test traffic. */
function holdingNoRows({ readwriteGroups, shadow }: DatabaseModel): Set<string> {
  const names = new Set([
    ...readwriteGroups.flatMap((group) => group.readDataSourceNames),
    ...(shadow?.dataSources ?? []).map((pair) => pair.shadowDataSourceName),
  ]);
  for (const group of readwriteGroups) names.delete(group.writeDataSourceName);
  return names;
}

/** The data sources that stay, and are no longer written to because they become a replica or a shadow. */
function* demotions(path: string, before: DatabaseModel, after: DatabaseModel, places: SourcePlaces): Changes {
  const writers = writersOf(before);
  const [current, copies] = [new Set(logicalDataSources(after)), holdingNoRows(after)];
  for (const name of logicalDataSources(before)) {
    const writer = writers.get(name)?.name;
    if (writer === undefined || !copies.has(writer) || places.successors(name).some((each) => current.has(each)))
      continue;
    const place = `${path}.dataSources.${writer}`;
    const effect = 'becomes a replica or a shadow, so tables that only it holds would no longer be seen.';
    // A data source that stood alone may have been a replica all along.
    yield writer === name
      ? change('not-comparable', place, `${writer} ${effect} Make sure that it holds none.`)
      : change(
          'data-source-moved',
          place,
          `${writer}, to which ${name} writes, ${effect} Accept the risk if its data is on the new writer.`,
        );
  }
}

export function* dataSourceChanges(
  path: string,
  before: DatabaseModel,
  after: DatabaseModel,
  places: SourcePlaces,
): Changes {
  const [oldWriters, newWriters] = [writersOf(before), writersOf(after)];
  const disposable = holdingNoRows(before);
  const copies =
    after.broadcastTables.length > 0 ? ' Unless it is a replica, it needs a copy of each broadcast table.' : '';

  for (const { name, before: a, after: b } of pairs(before.dataSources, after.dataSources)) {
    const place = `${path}.dataSources.${name}`;
    if (a && b) {
      yield* urlChanges(`${place}.${isReference(b.url) ? 'urlFrom' : 'url'}`, name, a.url, b.url);
      yield* fieldChanges(place, a, b, ['name', 'url']);
    } else if (b) {
      yield change('item-added', place, `The data source ${name} is added.${copies}`);
    } else {
      const heir = places.successors(name).find((each) => newWriters.has(each));
      if (heir !== undefined)
        yield change('item-changed', place, `The data source ${name} is now reached as ${newWriters.get(heir)!.name}.`);
      else if (disposable.has(name)) yield change('item-removed', place, `The replica or shadow ${name} is removed.`);
      else
        yield change(
          'data-source-removed',
          place,
          `${name} is removed, so its tables would no longer be seen. Move their rows first, or accept the risk if it is empty.`,
        );
    }
  }

  yield* demotions(path, before, after, places);

  const groupPath = (name: string): string => `${path}.readwriteSplitting.dataSourceGroups.${name}`;
  const groups = new Set(after.readwriteGroups.map(({ name }) => name));
  const physical = new Set(after.dataSources.map(({ name }) => name));
  for (const [name, writer] of newWriters) {
    const earlier = oldWriters.get(name);
    if (!earlier || earlier.name === writer.name || samePlace(earlier.url, writer.url)) continue;
    const place = groups.has(name)
      ? groupPath(name)
      : physical.has(name)
        ? `${path}.dataSources.${name}`
        : `${path}.shadow.dataSources.${name}`;
    yield* urlChanges(place, name, earlier.url, writer.url);
  }
  for (const { name, before: a, after: b } of pairs(before.readwriteGroups, after.readwriteGroups)) {
    yield* a && b ? fieldChanges(groupPath(name), a, b) : settingChange(groupPath(name), `The group ${name}`, a, b);
  }
}
