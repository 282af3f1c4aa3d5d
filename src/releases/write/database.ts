import type { Protocol } from '../../model/config';
import type { DatabaseModel, DataSourceModel } from '../../model/database';
import { speaks } from '../dialect';
import { parseRawRule } from '../raw-rule';
import { type Context, writeText } from './context';
import { writeEncrypt } from './encrypt';
import { writeMask } from './mask';
import { writeReadwriteSplitting } from './readwrite-splitting';
import { writeShadow } from './shadow';
import { writeSharding } from './sharding';
import { byName, type Mapping, Tagged, Verbatim } from './yaml';

function writeDataSource(source: DataSourceModel, context: Context): Mapping {
  return {
    url: writeText(source.url, context),
    username: writeText(source.username, context),
    password: writeText(source.password, context),
    maxPoolSize: source.maxPoolSize,
    minPoolSize: source.minPoolSize,
    connectionTimeoutMilliseconds: source.connectionTimeoutMilliseconds,
    idleTimeoutMilliseconds: source.idleTimeoutMilliseconds,
    maxLifetimeMilliseconds: source.maxLifetimeMilliseconds,
    readOnly: source.readOnly,
    customPoolProps: source.customPoolProps,
  };
}

function writeSingle({ singleTables, dataSources }: DatabaseModel, protocol: Protocol, { release }: Context): Tagged {
  const all = protocol === 'MySQL' ? '*.*' : '*.*.*';
  const tables = singleTables.tables === 'all' ? [all] : singleTables.tables;
  return new Tagged('SINGLE', {
    tables: speaks(release, 'listedSingleTables') && dataSources.length > 0 ? tables : undefined,
    defaultDataSource: singleTables.defaultDataSource,
  });
}

export function writeDatabase(database: DatabaseModel, protocol: Protocol, context: Context): Mapping {
  const written = [
    ...writeSharding(database, context),
    writeReadwriteSplitting(database.readwriteGroups, context),
    writeEncrypt(database.encryptTables, context),
    writeMask(database.maskTables, context),
    database.shadow && writeShadow(database.shadow, context),
    writeSingle(database, protocol, context),
  ];
  const raw = database.rawRules.map(parseRawRule).flatMap((rule) => ('text' in rule ? [rule] : []));
  // A tag may stand once, so a raw rule takes the place of the `!SINGLE` that every database gets by default.
  const rawTags = new Set(raw.map(({ tag }) => tag));
  return {
    [speaks(context.release, 'databaseNameKey') ? 'databaseName' : 'schemaName']: database.name,
    dataSources: byName(database.dataSources, (source) => writeDataSource(source, context)),
    rules: [...written.filter((rule) => rule && !rawTags.has(rule.tag)), ...raw.map(({ text }) => new Verbatim(text))],
  };
}
