import { type DatabaseModel, type DataSourceModel, DEFAULT_POOL, type SingleTablesModel } from '../../model/database';
import { speaks } from '../dialect';
import { DATABASE_RULES } from '../keys';
import { within } from '../release';
import type { RuleContext } from './algorithms';
import { rulesByTag, shapeOfTag } from './check-keys';
import { type Context, readSecret, readText, readUrl } from './context';
import { readEncrypt } from './encrypt';
import type { Field } from './field';
import { readMask } from './mask';
import { readOpenProps } from './props';
import { readRawRule } from './raw-rule';
import { isModelledReadwriteSplitting, readReadwriteSplitting } from './readwrite-splitting';
import { readShadow } from './shadow';
import { isModelledSharding, readSharding } from './sharding';

const always = (): boolean => true;

/** The tags that the model holds, each with the test of whether it can hold a given rule. */
const MODELLED = new Map<string, (rule: Field) => boolean>([
  ['SHARDING', isModelledSharding],
  ['READWRITE_SPLITTING', isModelledReadwriteSplitting],
  ...['BROADCAST', 'SINGLE', 'ENCRYPT', 'COMPATIBLE_ENCRYPT', 'MASK', 'SHADOW'].map((tag) => [tag, always] as const),
]);

/** The second spelling of a key is ShardingSphere-JDBC's. It is an error, and is read so that an import can mend it. */
function readDataSource(source: Field, context: Context): Omit<DataSourceModel, 'name'> {
  const url = source.either(['url', 'jdbcUrl']);
  if (!url.text()) url.report('missing-value', `${source.trail} has no url, so the proxy does not start. Give one.`);
  const password = source.get('password').text();
  const milliseconds = (prop: string): number | undefined =>
    source.either([`${prop}Milliseconds`, prop], prop).integer();
  source.implied('dataSourceClassName', 'com.zaxxer.hikari.HikariDataSource');
  return {
    url: readUrl(url.text() ?? '', context),
    username: readText(source.get('username').text() ?? '', context),
    password: password === undefined ? undefined : readSecret(password, context),
    maxPoolSize: source.either(['maxPoolSize', 'maximumPoolSize']).integer() ?? DEFAULT_POOL.maxPoolSize,
    minPoolSize: source.either(['minPoolSize', 'minimumIdle']).integer() ?? DEFAULT_POOL.minPoolSize,
    connectionTimeoutMilliseconds: milliseconds('connectionTimeout'),
    idleTimeoutMilliseconds: milliseconds('idleTimeout'),
    maxLifetimeMilliseconds: milliseconds('maxLifetime'),
    readOnly: source.get('readOnly').boolean(),
    customPoolProps: readOpenProps(source.get('customPoolProps'), context, () => 'integer'),
  };
}

function readSingle(rule: Field, file: Field, { release, resolveMarker }: Context): SingleTablesModel {
  const defaultDataSource = rule.get('defaultDataSource').text();
  const tables = rule.get('tables', 'singleTables').texts();
  const listing = speaks(release, 'listedSingleTables') && file.get('dataSources').filled;
  if (!listing || tables.includes('*.*') || tables.includes('*.*.*')) return { tables: 'all', defaultDataSource };
  if (tables.length === 0 && !resolveMarker) {
    const message =
      `No !SINGLE rule lists the unsharded tables, so release ${release} hides those that exist, and a query on one ` +
      'fails with "table does not exist". If there are any, add !SINGLE with tables: ["*.*"] ("*.*.*" for PostgreSQL).';
    file.reading.report('unlisted-single-tables', file.get('rules').place, message, `${file.prop}.singleTables`);
  }
  return { tables, defaultDataSource };
}

/** Takes the rules that the model does not hold out of `rules`, and returns those that the proxy would use. */
function takeRawRules(rules: Map<string, Field>, file: Field, context: Context): string[] {
  const raw: string[] = [];
  for (const [tag, rule] of rules) {
    if (MODELLED.get(tag)?.(rule)) continue;
    rules.delete(tag);
    if (!Object.hasOwn(DATABASE_RULES, tag) && shapeOfTag(tag, context.release)) {
      rule.report('ignored-rule', `!${tag} has no effect in a database file. Move it to the global file.`);
      rule.leaveOut('the proxy ignores it.');
    } else if (rule.node?.kind === 'mapping' && within(context.release, shapeOfTag(tag, context.release) ?? {})) {
      raw.push(readRawRule(rule.as(`${file.prop}.rawRules[${raw.length}]`), context));
    }
  }
  return raw;
}

export function readDatabase(file: Field, context: RuleContext): DatabaseModel {
  const nameField = file.either(['databaseName', 'schemaName'], '');
  const name = nameField.text() ?? 'unnamed';
  const path = file.as(`config.databases.${name}`).prop;
  if (!nameField.present) {
    const key = speaks(context.release, 'databaseNameKey') ? 'databaseName' : 'schemaName';
    file.report('missing-value', `The file has no ${key}, so the proxy does not start. Name the database.`);
  }
  file.implied('schemaName', name);

  const rules = rulesByTag(file.get('rules'), context.release);
  const rawRules = takeRawRules(rules, file, context);
  const rule = (tag: string, prop: string): Field => (rules.get(tag) ?? file.look(`!${tag}`)).as(path + prop);
  const sharding = rule('SHARDING', '.sharding');
  const database = {
    name,
    dataSources: file.get('dataSources').named((source) => readDataSource(source, context)),
    sharding: readSharding(sharding, context),
    readwriteGroups: readReadwriteSplitting(rule('READWRITE_SPLITTING', '.readwriteSplitting'), context),
    encryptTables: readEncrypt(rule(rules.has('ENCRYPT') ? 'ENCRYPT' : 'COMPATIBLE_ENCRYPT', '.encrypt'), context),
    maskTables: readMask(rule('MASK', '.mask'), context),
    shadow: readShadow(rule('SHADOW', '.shadow'), context),
    broadcastTables: [sharding.get('broadcastTables', ''), rule('BROADCAST', '').get('tables', '')].flatMap((list) =>
      list.as(`${path}.broadcastTables`).texts(),
    ),
    singleTables: readSingle(rule('SINGLE', ''), file, context),
    rawRules,
  };
  file.as(path);
  return database;
}
