import { DIALECT } from './dialect';
import { FEATURES } from './features';
import type { Span } from './release';

/** A YAML value as the proxy's beans take it, and the releases that have its key. Any other key is fatal to them. */
export type Shape = Span &
  (
    | { readonly kind: 'text' | 'integer' | 'boolean' }
    /** Keys of the user's choice, with scalar values that YAML 1.1 types. */
    | { readonly kind: 'props' }
    /** A section that the proxy takes and the model does not hold. */
    | { readonly kind: 'unmodelled' }
    /** Tagged items, from `GLOBAL_RULES` or `DATABASE_RULES`. */
    | { readonly kind: 'rules' }
    | { readonly kind: 'list' | 'map'; readonly of: Shape }
    | { readonly kind: 'struct'; readonly keys: Readonly<Record<string, Shape>> }
  );

const text: Shape = { kind: 'text' };
const integer: Shape = { kind: 'integer' };
const boolean: Shape = { kind: 'boolean' };
const props: Shape = { kind: 'props' };
const rules: Shape = { kind: 'rules' };
const list = (of: Shape): Shape => ({ kind: 'list', of });
const map = (of: Shape): Shape => ({ kind: 'map', of });
const struct = (keys: Record<string, Shape>): Shape => ({ kind: 'struct', keys });
const only = ({ from, to }: Span, shape: Shape): Shape => ({ ...shape, from, to });
const unmodelled = (span: Span): Shape => only(span, { kind: 'unmodelled' });

const ALGORITHM = struct({ type: text, props });
const ALGORITHMS = map(ALGORITHM);

const PARSER_CACHE = struct({
  initialCapacity: integer,
  maximumSize: integer,
  concurrencyLevel: only(DIALECT.cacheConcurrencyLevel, integer),
});
const SQL_PARSER = struct({
  sqlCommentParseEnabled: only(DIALECT.commentParseSwitch, boolean),
  sqlStatementCache: PARSER_CACHE,
  parseTreeCache: PARSER_CACHE,
});
const TRANSACTION = struct({ defaultType: text, providerType: text, props });

const AUTHORITY = struct({
  users: list(
    struct({
      user: text,
      password: text,
      admin: only(DIALECT.adminKey, boolean),
      authenticationMethodName: only({ from: '5.3.2' }, text),
      auth: only({ to: '5.3.1' }, text),
      props: only({ to: '5.3.0' }, props),
    }),
  ),
  privilege: ALGORITHM,
  authenticators: unmodelled({}),
  defaultAuthenticator: unmodelled({}),
});

const DATA_SOURCE = struct({
  dataSourceClassName: only({ from: '5.4.1' }, text),
  url: text,
  username: text,
  password: text,
  connectionTimeoutMilliseconds: integer,
  idleTimeoutMilliseconds: integer,
  maxLifetimeMilliseconds: integer,
  maxPoolSize: integer,
  minPoolSize: integer,
  readOnly: boolean,
  customPoolProps: props,
});

export const GLOBAL_FILE = struct({
  mode: struct({ type: text, repository: ALGORITHM, overwrite: only({ to: '5.2.0' }, boolean) }),
  authority: only(DIALECT.authoritySection, AUTHORITY),
  transaction: only(DIALECT.globalRuleSections, TRANSACTION),
  sqlParser: only(DIALECT.globalRuleSections, SQL_PARSER),
  sqlFederation: only(
    DIALECT.federationSection,
    struct({
      sqlFederationEnabled: boolean,
      allQueryUseSQLFederation: only(FEATURES.federateAllQueries, boolean),
      executionPlanCache: struct({ initialCapacity: integer, maximumSize: integer }),
    }),
  ),
  rules,
  props,
  labels: unmodelled({}),
  sqlTranslator: unmodelled(DIALECT.globalRuleSections),
  traffic: unmodelled({ from: '5.3.0', to: '5.5.0' }),
  cdc: unmodelled({ from: '5.3.0', to: '5.3.1' }),
  logging: unmodelled({ from: '5.3.2', to: '5.5.2' }),
  globalClock: unmodelled({ from: '5.3.2' }),
  dataSources: unmodelled({ from: '5.4.0' }),
});

/** The items of the global file's `rules`, by tag. With `globalRuleSections` the proxy parses and then discards them. */
export const GLOBAL_RULES: Readonly<Record<string, Shape>> = {
  AUTHORITY: only({ to: '5.3.0' }, struct({ users: list(text), provider: ALGORITHM })),
  TRANSACTION,
  SQL_PARSER,
  SQL_TRANSLATOR: unmodelled({ from: '5.1.2' }),
  TRAFFIC: unmodelled({ to: '5.5.0' }),
  GLOBAL_CLOCK: unmodelled({ from: '5.3.2' }),
  LOGGING: unmodelled({ from: '5.3.2', to: '5.5.2' }),
  SQL_FEDERATION: unmodelled(DIALECT.federationSection),
};

export const DATABASE_FILE = struct({
  databaseName: only(DIALECT.databaseNameKey, text),
  schemaName: only({ to: '5.4.1' }, text),
  dataSources: map(DATA_SOURCE),
  rules,
});

const STRATEGY = struct({
  standard: struct({ shardingColumn: text, shardingAlgorithmName: text }),
  complex: struct({ shardingColumns: text, shardingAlgorithmName: text }),
  hint: struct({ shardingAlgorithmName: text }),
  none: unmodelled({}),
});
const KEY_STRATEGY = struct({ column: text, keyGeneratorName: text });
const AUDIT_STRATEGY = struct({ auditorNames: list(text), allowHintDisable: boolean });
const TABLE_KEYS = {
  logicTable: text,
  replaceTablePrefix: unmodelled({ from: '5.1.2', to: '5.1.2' }),
  keyGenerateStrategy: KEY_STRATEGY,
};

const SHARDING = struct({
  tables: map(
    struct({
      ...TABLE_KEYS,
      actualDataNodes: text,
      databaseStrategy: STRATEGY,
      tableStrategy: STRATEGY,
      auditStrategy: only(FEATURES.auditors, AUDIT_STRATEGY),
    }),
  ),
  autoTables: map(
    struct({
      ...TABLE_KEYS,
      actualDataSources: text,
      shardingStrategy: STRATEGY,
      auditStrategy: only({ from: '5.2.1' }, AUDIT_STRATEGY),
    }),
  ),
  bindingTables: list(text),
  broadcastTables: only({ to: '5.3.2' }, list(text)),
  defaultDatabaseStrategy: STRATEGY,
  defaultTableStrategy: STRATEGY,
  defaultKeyGenerateStrategy: KEY_STRATEGY,
  defaultAuditStrategy: only(FEATURES.auditors, AUDIT_STRATEGY),
  defaultShardingColumn: text,
  shardingAlgorithms: ALGORITHMS,
  keyGenerators: ALGORITHMS,
  auditors: only(FEATURES.auditors, ALGORITHMS),
  shardingCache: unmodelled({ from: '5.4.0' }),
  scaling: unmodelled({ to: '5.1.2' }),
  scalingName: unmodelled({ to: '5.1.2' }),
});

const READWRITE_GROUPS = map(
  struct({
    type: only(DIALECT.readwriteProps, text),
    props: only(DIALECT.readwriteProps, props),
    staticStrategy: only(
      DIALECT.readwriteStaticStrategy,
      struct({ writeDataSourceName: text, readDataSourceNames: list(text) }),
    ),
    dynamicStrategy: unmodelled(DIALECT.readwriteStaticStrategy),
    writeDataSourceName: only({ from: '5.4.0' }, text),
    readDataSourceNames: only({ from: '5.4.0' }, list(text)),
    transactionalReadQueryStrategy: only(DIALECT.transactionalReadsByKey, text),
    loadBalancerName: text,
  }),
);

const FLAT_ENCRYPT: Span = { to: '5.3.2' };
const ENCRYPT_TARGET = only(DIALECT.nestedEncryptColumns, struct({ name: text, encryptorName: text }));
const ENCRYPT_COLUMN = struct({
  name: only(DIALECT.nestedEncryptColumns, text),
  cipher: ENCRYPT_TARGET,
  assistedQuery: ENCRYPT_TARGET,
  likeQuery: ENCRYPT_TARGET,
  logicColumn: only(FLAT_ENCRYPT, text),
  cipherColumn: only(FLAT_ENCRYPT, text),
  encryptorName: only(FLAT_ENCRYPT, text),
  plainColumn: only(FLAT_ENCRYPT, text),
  assistedQueryColumn: only(FLAT_ENCRYPT, text),
  assistedQueryEncryptorName: only({ ...FLAT_ENCRYPT, from: FEATURES.assistedQuery.from }, text),
  likeQueryColumn: only({ ...FLAT_ENCRYPT, from: FEATURES.likeQuery.from }, text),
  likeQueryEncryptorName: only({ ...FLAT_ENCRYPT, from: FEATURES.likeQuery.from }, text),
  queryWithCipherColumn: only({ ...FLAT_ENCRYPT, from: '5.1.2' }, boolean),
});

/** The items of a database file's `rules`, by tag. */
export const DATABASE_RULES: Readonly<Record<string, Shape>> = {
  SHARDING,
  BROADCAST: only(DIALECT.broadcastRule, struct({ tables: list(text) })),
  SINGLE: struct({ tables: only(DIALECT.listedSingleTables, list(text)), defaultDataSource: text }),
  READWRITE_SPLITTING: struct({
    dataSources: only({ to: '5.5.0' }, READWRITE_GROUPS),
    dataSourceGroups: only(DIALECT.readwriteGroupsKey, READWRITE_GROUPS),
    loadBalancers: ALGORITHMS,
  }),
  ENCRYPT: struct({
    tables: map(
      struct({ name: text, columns: map(ENCRYPT_COLUMN), queryWithCipherColumn: only(FLAT_ENCRYPT, boolean) }),
    ),
    encryptors: ALGORITHMS,
    queryWithCipherColumn: only(FLAT_ENCRYPT, boolean),
    dataConverters: unmodelled({ to: '5.1.2' }),
    dataConverterName: unmodelled({ to: '5.1.2' }),
  }),
  MASK: only(
    FEATURES.mask,
    struct({
      tables: map(struct({ name: text, columns: map(struct({ logicColumn: text, maskAlgorithm: text })) })),
      maskAlgorithms: ALGORITHMS,
    }),
  ),
  SHADOW: struct({
    dataSources: map(
      struct({
        productionDataSourceName: only(DIALECT.shadowProductionKey, text),
        sourceDataSourceName: only({ to: '5.1.2' }, text),
        shadowDataSourceName: text,
      }),
    ),
    tables: map(struct({ dataSourceNames: list(text), shadowAlgorithmNames: list(text) })),
    defaultShadowAlgorithmName: text,
    shadowAlgorithms: ALGORITHMS,
  }),
  COMPATIBLE_ENCRYPT: unmodelled({ from: '5.4.0', to: '5.4.1' }),
  DB_DISCOVERY: unmodelled({ to: '5.3.2' }),
  SHARDING_CACHE: unmodelled({ from: '5.2.1', to: '5.3.2' }),
};
