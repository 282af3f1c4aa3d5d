import { Duration } from 'cdk8s';
import { expect } from 'vitest';
import {
  AutoShardingAlgorithm,
  ClassBasedStrategy,
  KeyGenerator,
  ShardingAlgorithm,
  ShardingAuditor,
  ShardingIntervalUnit,
  type ShardingRule,
  ShardingStrategy,
} from '../../../src/config';
import type { Span } from '../../../src/releases/release';
import { column, type Scenario } from './scenario';

const COLUMNS = '(order_id BIGINT, user_id BIGINT, code VARCHAR(40), created_at VARCHAR(20))';

function create(...nodes: string[]) {
  const before: Record<string, string[]> = { ds_0: [], ds_1: [] };
  for (const [source, table] of nodes.map((node) => node.split('.')))
    before[source].push(`CREATE TABLE ${table} ${COLUMNS}`);
  return before;
}

const grid = (table: string) =>
  ['ds_0', 'ds_1'].flatMap((source) => [0, 1].map((index) => `${source}.${table}_${index}`));
/** The nodes of an auto table, dealt over both data sources. */
const dealt = (count: number) => Array.from({ length: count }, (_, index) => `ds_${index % 2}.orders_${index}`);

function placement(
  name: string,
  sharding: ShardingRule,
  nodes: string[],
  placed: NonNullable<Scenario['placed']>,
): Scenario {
  const literal = (value: bigint | string) => (typeof value === 'string' ? `'${value}'` : value);
  const inserts = placed.map(
    ([row]) => `INSERT INTO orders (${Object.keys(row)}) VALUES (${Object.values(row).map(literal)})`,
  );
  return {
    name,
    rules: { sharding },
    before: create(...nodes),
    sql: [...inserts, 'SELECT order_id FROM orders'],
    placed,
    verify({ tables, results }) {
      const idsOf = (node: string) =>
        placed
          .filter(([, home]) => home === node)
          .map(([row]) => `${row.order_id}`)
          .sort();
      expect(column(tables, 'order_id')).toEqual(Object.fromEntries(nodes.map((node) => [node, idsOf(node)])));
      expect(results.at(-1)!.rows).toHaveLength(placed.length);
    },
  };
}

function auto(
  name: string,
  shardingColumn: string,
  algorithm: AutoShardingAlgorithm,
  count: number,
  placed: [bigint | string, number][],
) {
  const sharding = { autoTables: { orders: { actualDataSources: ['ds_0', 'ds_1'], shardingColumn, algorithm } } };
  const rows = placed.map(([value, table], index): [Record<string, bigint | string>, string] => [
    { order_id: BigInt(index), [shardingColumn]: value },
    dealt(count)[table],
  ]);
  return placement(name, sharding, dealt(count), rows);
}

const byUser = ShardingStrategy.inline('user_id', 'ds_${user_id % 2}');
const byOrder = (table: string, count = 2) => ShardingStrategy.inline('order_id', `${table}_\${order_id % ${count}}`);
const sharded = (table: string) => ({
  actualDataNodes: `ds_\${0..1}.${table}_\${0..1}`,
  databaseStrategy: byUser,
  tableStrategy: byOrder(table),
});
const inFirst = (tableStrategy: ShardingStrategy) => ({
  tables: { orders: { actualDataNodes: 'ds_0.orders_${0..1}', tableStrategy } },
});
const FIRST = ['ds_0.orders_0', 'ds_0.orders_1'];
const CORNERS: Scenario['placed'] = [
  [{ order_id: 4n, user_id: 2n }, 'ds_0.orders_0'],
  [{ order_id: 5n, user_id: 2n }, 'ds_0.orders_1'],
  [{ order_id: 6n, user_id: 3n }, 'ds_1.orders_0'],
  [{ order_id: 7n, user_id: 3n }, 'ds_1.orders_1'],
];

function generatedKeys(name: string, generator: KeyGenerator, pattern: RegExp): Scenario {
  return {
    name,
    rules: { sharding: { ...inFirst(byOrder('orders')), defaultKeyGenerateStrategy: { column: 'code', generator } } },
    before: create(...FIRST),
    sql: ['INSERT INTO orders (order_id) VALUES (1)'],
    verify: ({ tables }) => expect(tables['ds_0.orders_1'][0].code).toMatch(pattern),
  };
}

const auditStrategy = { auditors: [ShardingAuditor.dmlShardingConditions()], allowHintDisable: false };

function audit(name: string, from: '5.2.0' | '5.3.2', sharding: ShardingRule): Scenario {
  return {
    name,
    releases: { from },
    rules: { sharding },
    before: create(...FIRST),
    sql: ['SELECT code FROM orders WHERE order_id = 1', 'SELECT code FROM orders'],
    fails: true,
    verify({ results }) {
      expect(results[0].rows).toEqual([]);
      expect(results[1].error).toMatch(/without sharding conditions|SQLCheckException/i);
    },
  };
}

function broadcastReach(name: string, releases: Span, inSecond: string[]): Scenario {
  return {
    name,
    releases,
    rules: { sharding: inFirst(byOrder('orders')), broadcastTables: ['regions'] },
    before: create(...FIRST, 'ds_0.regions', 'ds_1.regions'),
    sql: ["INSERT INTO regions (code) VALUES ('eu')"],
    verify: ({ tables }) =>
      expect(column(tables, 'code')).toMatchObject({ 'ds_0.regions': ['eu'], 'ds_1.regions': inSecond }),
  };
}

export const SHARDING_SCENARIOS: Scenario[] = [
  placement('inline strategies', { tables: { orders: sharded('orders') } }, grid('orders'), CORNERS),
  placement(
    'default strategies',
    {
      tables: { orders: { actualDataNodes: 'ds_${0..1}.orders_${0..1}' } },
      defaultDatabaseStrategy: byUser,
      defaultTableStrategy: byOrder('orders'),
    },
    grid('orders'),
    CORNERS,
  ),
  placement(
    'a table with nothing but defaults',
    { tables: { orders: {} }, defaultDatabaseStrategy: byUser },
    ['ds_0.orders', 'ds_1.orders'],
    [
      [{ order_id: 1n, user_id: 2n }, 'ds_0.orders'],
      [{ order_id: 2n, user_id: 3n }, 'ds_1.orders'],
    ],
  ),
  placement(
    'none over a default',
    {
      tables: {
        orders: {
          actualDataNodes: 'ds_0.orders_${0..1}',
          databaseStrategy: ShardingStrategy.none(),
          tableStrategy: byOrder('orders'),
        },
      },
      defaultDatabaseStrategy: byUser,
    },
    FIRST,
    [[{ order_id: 1n, user_id: 3n }, 'ds_0.orders_1']],
  ),
  placement(
    'complex inline',
    inFirst(
      ShardingStrategy.complex(
        ['order_id', 'user_id'],
        ShardingAlgorithm.complexInline('orders_${(order_id + user_id) % 2}', {
          shardingColumns: ['order_id', 'user_id'],
        }),
      ),
    ),
    FIRST,
    [
      [{ order_id: 1n, user_id: 1n }, 'ds_0.orders_0'],
      [{ order_id: 2n, user_id: 1n }, 'ds_0.orders_1'],
    ],
  ),
  placement(
    'interval',
    {
      tables: {
        orders: {
          actualDataNodes: 'ds_0.orders_${202501..202502}',
          tableStrategy: ShardingStrategy.standard(
            'created_at',
            ShardingAlgorithm.interval({
              datetimePattern: 'yyyy-MM-dd HH:mm:ss',
              datetimeLower: '2025-01-01 00:00:00',
              datetimeUpper: '2025-02-28 23:59:59',
              shardingSuffixPattern: 'yyyyMM',
              datetimeIntervalAmount: 1,
              datetimeIntervalUnit: ShardingIntervalUnit.MONTHS,
            }),
          ),
        },
      },
    },
    ['ds_0.orders_202501', 'ds_0.orders_202502'],
    [
      [{ order_id: 1n, created_at: '2025-01-31 23:59:59' }, 'ds_0.orders_202501'],
      [{ order_id: 2n, created_at: '2025-02-01 00:00:00' }, 'ds_0.orders_202502'],
    ],
  ),
  {
    // The built-in class stands in for a user's, which the library could not predict.
    ...placement(
      'class based',
      inFirst(
        ShardingStrategy.standard(
          'order_id',
          ShardingAlgorithm.classBased(
            ClassBasedStrategy.STANDARD,
            'org.apache.shardingsphere.sharding.algorithm.sharding.inline.InlineShardingAlgorithm',
            { props: { 'algorithm-expression': 'orders_${order_id % 2}' } },
          ),
        ),
      ),
      FIRST,
      [[{ order_id: 3n }, 'ds_0.orders_1']],
    ),
    placed: undefined,
  },
  auto('mod', 'user_id', AutoShardingAlgorithm.mod(4), 4, [
    [4n, 0],
    [5n, 1],
    [6n, 2],
    [7n, 3],
  ]),
  {
    ...auto('mod with offsets', 'code', AutoShardingAlgorithm.mod(4, { startOffset: 1, stopOffset: 1 }), 4, [
      ['a13z', 1],
      ['b14y', 2],
    ]),
    releases: { from: '5.1.2' },
  },
  auto('hash mod', 'code', AutoShardingAlgorithm.hashMod(4), 4, [
    ['a', 1],
    ['b', 2],
  ]),
  auto(
    'volume range',
    'user_id',
    AutoShardingAlgorithm.volumeRange({ rangeLower: 10, rangeUpper: 30, shardingVolume: 10 }),
    4,
    [
      [9n, 0],
      [10n, 1],
      [29n, 2],
      [30n, 3],
    ],
  ),
  auto('boundary range', 'user_id', AutoShardingAlgorithm.boundaryRange([10, 100]), 3, [
    [9n, 0],
    [10n, 1],
    [100n, 2],
  ]),
  auto(
    'auto interval',
    'created_at',
    AutoShardingAlgorithm.autoInterval({
      datetimeLower: '2025-01-01 00:00:00',
      datetimeUpper: '2025-01-03 00:00:00',
      shardingInterval: Duration.days(1),
    }),
    4,
    [
      ['2024-12-30 00:00:00', 0],
      ['2025-01-01 12:00:00', 1],
      ['2025-01-02 12:00:00', 2],
      ['2025-02-01 00:00:00', 3],
    ],
  ),
  {
    name: 'a hint strategy, which reads every node when there is no hint',
    rules: { sharding: inFirst(ShardingStrategy.hint(ShardingAlgorithm.hintInline('orders_${value % 2}'))) },
    before: {
      ds_0: [
        ...create(...FIRST).ds_0,
        'INSERT INTO orders_0 (order_id) VALUES (1)',
        'INSERT INTO orders_1 (order_id) VALUES (1)',
      ],
    },
    sql: ['SELECT order_id FROM orders WHERE order_id = 1'],
    verify: ({ results }) => expect(results[0].rows).toHaveLength(2),
  },
  {
    name: 'a hint strategy, with its value in a comment',
    releases: { from: '5.3.0' },
    rules: { sharding: inFirst(ShardingStrategy.hint(ShardingAlgorithm.hintInline('orders_${value % 2}'))) },
    before: create(...FIRST),
    sql: ['/* SHARDINGSPHERE_HINT: SHARDING_TABLE_VALUE=3 */ INSERT INTO orders (order_id) VALUES (2)'],
    verify: ({ tables }) => expect(column(tables, 'order_id')).toEqual({ 'ds_0.orders_0': [], 'ds_0.orders_1': ['2'] }),
  },
  {
    name: 'range queries, where they are allowed',
    rules: {
      sharding: inFirst(ShardingStrategy.inline('order_id', 'orders_${order_id % 2}', { allowRangeQuery: true })),
    },
    before: create(...FIRST),
    sql: [
      'INSERT INTO orders (order_id) VALUES (1), (2), (3)',
      'SELECT order_id FROM orders WHERE order_id BETWEEN 1 AND 2',
    ],
    verify: ({ results }) => expect(results[1].rows).toHaveLength(2),
  },
  {
    name: 'binding tables, which are joined shard by shard',
    rules: {
      sharding: {
        tables: { orders: sharded('orders'), items: sharded('items') },
        bindingTables: [{ name: 'sales', tables: ['orders', 'items'] }],
      },
    },
    before: {
      ...create(...grid('orders'), ...grid('items')),
      // A join of every pair of tables would also find the item that is in the wrong one.
      ds_0: [
        ...create(...grid('orders'), ...grid('items')).ds_0,
        ...['orders_0', 'items_0', 'items_1'].map((table) => `INSERT INTO ${table} (order_id, user_id) VALUES (2, 2)`),
      ],
    },
    sql: ['SELECT o.order_id FROM orders o JOIN items i ON o.order_id = i.order_id AND o.user_id = i.user_id'],
    verify: ({ results }) => expect(results[0].rows).toEqual([{ order_id: '2' }]),
  },
  {
    name: 'Snowflake keys, which reach every table of a modulus',
    rules: {
      sharding: {
        tables: {
          orders: {
            actualDataNodes: 'ds_0.orders_${0..3}',
            tableStrategy: byOrder('orders', 4),
            keyGenerateStrategy: { column: 'order_id', generator: KeyGenerator.snowflake() },
          },
        },
      },
    },
    before: {
      ds_0: [...create(...FIRST, 'ds_0.orders_2', 'ds_0.orders_3').ds_0],
    },
    sql: Array.from({ length: 40 }, () => 'INSERT INTO orders (user_id) VALUES (1)'),
    verify({ tables }, predict) {
      for (const [node, keys] of Object.entries(column(tables, 'order_id'))) {
        expect(new Set(keys.flatMap((key) => predict({ order_id: BigInt(key!) })))).toEqual(new Set([node]));
      }
    },
  },
  generatedKeys('UUID keys', KeyGenerator.uuid(), /^[\da-f]{32}$/),
  { ...generatedKeys('NanoID keys', KeyGenerator.nanoId(), /^[\w-]{21}$/), releases: { from: '5.1.2', to: '5.4.0' } },
  audit('auditors for all tables', '5.2.0', { ...inFirst(byOrder('orders')), auditors: auditStrategy.auditors }),
  audit('auditors for one table', '5.2.0', {
    tables: { orders: { ...inFirst(byOrder('orders')).tables.orders, auditStrategy } },
  }),
  audit('auditors for an auto table', '5.3.2', {
    autoTables: {
      orders: {
        actualDataSources: ['ds_0'],
        shardingColumn: 'order_id',
        algorithm: AutoShardingAlgorithm.mod(2),
        auditStrategy,
      },
    },
  }),
  {
    name: 'broadcast tables, and unsharded tables beside sharded ones',
    rules: { sharding: { tables: { orders: sharded('orders') } }, broadcastTables: ['regions'] },
    before: create(...grid('orders'), 'ds_0.regions', 'ds_1.regions', 'ds_1.customers'),
    sql: [
      "INSERT INTO regions (code) VALUES ('eu')",
      "INSERT INTO customers (code) VALUES ('ann')",
      'SELECT code FROM regions',
    ],
    verify({ tables, results }) {
      expect(column(tables, 'code')).toMatchObject({
        'ds_0.regions': ['eu'],
        'ds_1.regions': ['eu'],
        'ds_1.customers': ['ann'],
      });
      expect(results[2].rows).toHaveLength(1);
    },
  },
  {
    name: 'broadcast tables with no sharding, and a default data source',
    rules: { broadcastTables: ['regions'], defaultDataSource: 'ds_1' },
    before: create('ds_0.regions', 'ds_1.regions'),
    sql: [
      "INSERT INTO regions (code) VALUES ('eu')",
      ...['a', 'b', 'c'].map((table) => `CREATE TABLE ${table} ${COLUMNS}`),
    ],
    verify: ({ tables }) =>
      expect(column(tables, 'code')).toEqual({
        'ds_0.regions': ['eu'],
        'ds_1.regions': ['eu'],
        'ds_1.a': [],
        'ds_1.b': [],
        'ds_1.c': [],
      }),
  },
  broadcastReach('broadcast tables that skip a data source with no shard', { to: '5.3.2' }, []),
  broadcastReach('broadcast tables that reach a data source with no shard', { from: '5.4.0' }, ['eu']),
  {
    name: 'a list of single tables',
    releases: { from: '5.4.0' },
    rules: { singleTables: ['ds_0.customers', 'ds_1.*'] },
    before: create('ds_0.customers', 'ds_0.hidden', 'ds_1.regions'),
    sql: ['customers', 'regions', 'hidden'].map((table) => `SELECT code FROM ${table}`),
    fails: true,
    verify({ results }) {
      expect(results.slice(0, 2).map(({ rows }) => rows)).toEqual([[], []]);
      expect(results[2].error).toMatch(/hidden/);
    },
  },
];
