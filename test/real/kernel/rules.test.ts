import { beforeAll, describe, expect, test } from 'vitest';
import { parseDocument, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import {
  Encryptor,
  LoadBalancer,
  MaskAlgorithm,
  type ProxyConfig,
  ShardingAlgorithm,
  ShardingStrategy,
  TransactionType,
} from '../../../src/config';
import { PROPS } from '../../../src/releases/props';
import { type Release, within } from '../../../src/releases/release';
import { filesOf, findingsOf, key } from '../../config/sample';
import { type GlobalRules, KEYS, type Scenario } from '../rules/scenario';
import { configOf, scenariosOf, verify } from '../rules/scenarios';
import { type KernelJob, type KernelOutcome, KERNELS, runOnKernel } from './kernel';

const secrets = Object.fromEntries(Object.entries(KEYS).map(([name, value]) => [`shop-keys/${name}`, value]));

/** Before 5.4.0 a kernel takes these sections of the proxy's global file only as tagged rules. */
const SECTION_TAGS = { transaction: '!TRANSACTION', sqlParser: '!SQL_PARSER' };

/** A kernel stores several hundred system tables at each load unless it is told not to, which takes most of the time. */
function withoutSystemTables(config: ProxyConfig, release: Release): ProxyConfig {
  const switches = [...PROPS].filter(
    ([name, span]) => name.startsWith('system-schema-metadata') && within(release, span),
  );
  return { ...config, props: { ...config.props, ...Object.fromEntries(switches.map(([name]) => [name, 'false'])) } };
}

/** A kernel takes one file. It gets all of the global file but the users, which only a proxy has. */
function jobOf(config: ProxyConfig, release: Release, { before, sql }: Pick<Scenario, 'before' | 'sql'>): KernelJob {
  const { global, database } = filesOf(withoutSystemTables(config, release), release);
  const document = parseDocument(global, { logLevel: 'silent' });
  const rules = [...((document.get('rules') as YAMLSeq | undefined)?.items ?? [])];
  for (const [name, tag] of Object.entries(SECTION_TAGS)) {
    if (!document.has(name) || within(release, { from: '5.4.0' })) continue;
    rules.push(Object.assign(document.get(name) as YAMLMap, { tag }));
    document.delete(name);
  }
  document.delete('authority');
  document.delete('rules');

  // The rules come last in a database file, so more can be added without rewriting them.
  const added = rules.length > 0 ? stringify({ rules }) : '';
  const both = database + (/^rules:/m.test(database) ? added.replace('rules:\n', '') : added);
  return { database: both, extra: document.toString(), secrets, before, sql };
}

const GLOBAL_RULES: GlobalRules = {
  transaction: { defaultType: TransactionType.LOCAL },
  sqlParser: { sqlStatementCache: { maximumSize: 100 }, parseTreeCache: { initialCapacity: 8, maximumSize: 16 } },
  sqlFederation: { executionPlanCache: { maximumSize: 10 } },
  props: { 'max-connections-size-per-query': '2', 'sql-simple': 'true' },
};

const create = (table: string) => `CREATE TABLE ${table} (order_id BIGINT, email VARCHAR(99), digest VARCHAR(99))`;
const PROBE = {
  before: { ds_0: [create('orders')], ds_1: [create('orders')], ds_2: [create('orders')] },
  sql: ["INSERT INTO orders (order_id, email) VALUES (1, 'ann@example.com')", 'SELECT email FROM orders'],
};
const email = <T>(column: T) => ({ tables: { orders: { columns: { email: column } } } });
const group = { writeDataSourceName: 'ds_0', readDataSourceNames: ['ds_1'] };

/** Configs that some releases run and others refuse, so that a wrong row of a release table shows. */
const BORDERLINE: Record<string, Scenario['rules']> = {
  'MOD under tables': {
    sharding: {
      tables: {
        orders: {
          databaseStrategy: ShardingStrategy.standard(
            'order_id',
            ShardingAlgorithm.custom('MOD', { props: { 'sharding-count': '3' } }),
          ),
        },
      },
    },
  },
  'MD5 as cipher': { encrypt: email({ cipher: { name: 'email', encryptor: Encryptor.md5() } }) },
  'AES with no digest': {
    encrypt: email({
      cipher: { name: 'email', encryptor: Encryptor.custom('AES', { secretProps: { 'aes-key-value': key } }) },
    }),
  },
  'AES as assistedQuery': {
    encrypt: email({
      cipher: { name: 'email', encryptor: Encryptor.aes(key) },
      assistedQuery: { name: 'digest', encryptor: Encryptor.aes(key) },
    }),
  },
  RC4: { encrypt: email({ cipher: { name: 'email', encryptor: Encryptor.rc4(key) } }) },
  'a mask that keeps 0 characters': { mask: email({ maskAlgorithm: MaskAlgorithm.keepFirstNLastM(0, 4) }) },
  'a mask from 3 to 1': { mask: email({ maskAlgorithm: MaskAlgorithm.maskFromXToY(3, 1) }) },
  'one writer in two groups': {
    readwriteSplitting: { dataSourceGroups: { a: group, b: { ...group, readDataSourceNames: ['ds_2'] } } },
  },
  'a shadow pair as a writer': {
    shadow: { dataSources: { pair: { productionDataSourceName: 'ds_0', shadowDataSourceName: 'ds_2' } } },
    readwriteSplitting: { dataSourceGroups: { a: { ...group, writeDataSourceName: 'pair' } } },
  },
  'a shadow pair as a replica': {
    shadow: { dataSources: { pair: { productionDataSourceName: 'ds_1', shadowDataSourceName: 'ds_2' } } },
    readwriteSplitting: { dataSourceGroups: { a: { ...group, readDataSourceNames: ['pair'] } } },
  },
  'a weight for the writer': {
    readwriteSplitting: {
      dataSourceGroups: {
        a: {
          ...group,
          readDataSourceNames: ['ds_1', 'ds_2'],
          loadBalancer: LoadBalancer.weight({ ds_0: 1, ds_1: 1, ds_2: 1 }),
        },
      },
    },
  },
};

const BY_NODE = configOf({
  ...PROBE,
  rules: {
    sharding: { tables: { orders: { actualDataNodes: 'ds_0.orders_0' } } },
    encrypt: {
      tables: { orders_0: { columns: { email: { cipher: { name: 'email', encryptor: Encryptor.aes(key) } } } } },
    },
  },
});

describe.each(KERNELS)('the %s kernel', (release) => {
  const scenarios = scenariosOf(release);
  const borderline = Object.entries(BORDERLINE).map(([name, rules]) => ({
    name,
    config: configOf({ ...PROBE, rules }),
  }));
  const outcomes = new Map<string, KernelOutcome>();

  beforeAll(async () => {
    const jobs = new Map([
      ...scenarios.map((scenario) => [scenario.name, jobOf(configOf(scenario), release, scenario)] as const),
      ...borderline.map(({ name, config }) => [`borderline ${name}`, jobOf(config, release, PROBE)] as const),
      ['by node', jobOf(BY_NODE, release, { ...PROBE, before: { ds_0: [create('orders_0')] } })],
      ['global rules', jobOf(configOf(scenarios[0], GLOBAL_RULES), release, scenarios[0])],
    ]);
    const results = await runOnKernel(release, [...jobs.values()]);
    [...jobs.keys()].forEach((name, index) => outcomes.set(name, results[index]));
  });

  test.each(scenarios)('runs $name', (scenario) => verify(scenario, release, outcomes.get(scenario.name)!));

  test('loads the transaction, parser and federation rules', () =>
    verify(scenarios[0], release, outcomes.get('global rules')!));

  test('stores plain text when encryption names a node, as the library warns', () => {
    expect(findingsOf(BY_NODE, release)).toMatchObject([{ code: 'physical-name' }]);
    expect(outcomes.get('by node')!.tables['ds_0.orders_0']).toMatchObject([{ email: 'ann@example.com' }]);
  });

  test.each(borderline)('refuses $name if and only if the library does', ({ name, config }) => {
    const { bootError, results } = outcomes.get(`borderline ${name}`)!;
    const refusal = bootError ?? results.find(({ error }) => error)?.error;
    const errors = findingsOf(config, release).filter(({ severity }) => severity === 'error');
    expect(errors.length > 0, refusal ?? errors[0]?.message).toBe(refusal !== undefined);
  });
});
