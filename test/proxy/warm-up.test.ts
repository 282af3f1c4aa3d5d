import { expect, test } from 'vitest';
import { DatabaseProtocol, ExistingConfig, ShardingStrategy } from '../../src';
import { MAIN_CLASS } from '../../src/releases/image';
import { clusterConfig, databaseAt, synth, users } from './synth';

const WARM_UP = 'cdk8s.shardingsphere.WarmUp';

/** The command from the first main class on, less the port and the conf folder. */
function mainOf(props: object) {
  const { args } = synth(props).container;
  return args.slice(args.indexOf('-cp') + 2, -2);
}

function shardedBy(expression: string) {
  const { shop } = databaseAt('jdbc:postgresql://db:5432/shop');
  const orders = { actualDataNodes: 'ds_0.t_0,ds_0.t_1', tableStrategy: ShardingStrategy.inline('id', expression) };
  return { users, databases: { shop: { ...shop, sharding: { tables: { orders } } } } };
}

test("runs ahead of the proxy's main class, and leaves Groovy out where no expression needs it", () => {
  expect(mainOf({})).toEqual([WARM_UP, 'MySQL', 'no-groovy', MAIN_CLASS]);
});

test.each(['t_${id % 2}', 't_$->{id % 2}'])("warms the front end's dialect, and Groovy for %s", (expression) => {
  expect(mainOf({ config: shardedBy(expression) })).toEqual([WARM_UP, 'PostgreSQL', 'groovy', MAIN_CLASS]);
});

test('runs ahead of the launcher', () => {
  expect(mainOf({ config: clusterConfig })).toEqual([WARM_UP, 'MySQL', 'no-groovy', 'cdk8s.shardingsphere.Launcher']);
});

test('warms Groovy for files that it cannot read', () => {
  const existingConfig = ExistingConfig.fromSecret('conf', { protocol: DatabaseProtocol.POSTGRESQL });
  expect(mainOf({ config: undefined, existingConfig })).toEqual([WARM_UP, 'PostgreSQL', 'groovy', MAIN_CLASS]);
});

test('leaves no trace when it is switched off', () => {
  expect(synth({ jvm: { warmUp: false } }).yaml).not.toMatch(/warm-?up/i);
  expect(mainOf({ jvm: { warmUp: false }, config: clusterConfig })).toEqual(['cdk8s.shardingsphere.Launcher']);
});

test('stays small, since every ConfigMap holds it', () => {
  const jar = synth().find('ConfigMap').binaryData['warm-up.jar'];
  expect(Buffer.from(jar, 'base64').length).toBeLessThan(8 * 1024);
});
