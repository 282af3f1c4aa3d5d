import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ShardingStrategy } from '../../src';
import { folderOf } from '../cli/call';
import { databaseAt, findingsOf, placesOf, synth, users } from './synth';

function shardedBy(expression: string, more: object = {}) {
  const orders = { actualDataNodes: 'ds_0.orders_${0..1}', tableStrategy: ShardingStrategy.inline('id', expression) };
  const shop = { ...databaseAt('jdbc:mysql://db/shop').shop, sharding: { tables: { orders } } };
  return { config: { users, databases: { shop } }, ...more };
}
const [DEPLOYED, MOVED] = ['orders_${id % 2}', 'orders_${(id + 1) % 2}'];
const deployed = (...proxies: object[]) =>
  folderOf(Object.fromEntries(proxies.map((props, index) => [`${index}.yaml`, synth(props).yaml])));
const codesOf = (props: object) => findingsOf(props).map(({ code }) => code);

test('an equivalent expression passes, and one that moves rows is a risk that can be accepted', () => {
  const baseline = deployed(shardedBy(DEPLOYED));
  expect(codesOf(shardedBy('orders_$->{ id%2 }', { baseline }))).toEqual([]);
  expect(findingsOf(shardedBy(MOVED, { baseline }))).toMatchObject([{ code: 'rows-move', severity: 'risk' }]);
  expect(codesOf(shardedBy(MOVED, { baseline, acceptRisks: ['rows-move'] }))).toEqual([]);
});

test('the proxy is found by name and namespace, and a rename hides nothing', () => {
  const baseline = deployed(shardedBy(DEPLOYED, { namespace: 'a' }), shardedBy(MOVED, { namespace: 'b' }));
  expect(codesOf(shardedBy(MOVED, { baseline, namespace: 'b' }))).toEqual([]);
  expect(codesOf(shardedBy(MOVED, { baseline, namespace: 'a' }))).toEqual(['rows-move']);
  expect(codesOf(shardedBy(MOVED, { baseline, name: 'new' }))).toEqual(['not-in-baseline']);
  expect(codesOf(shardedBy(MOVED, { baseline: join(baseline, '0.yaml'), name: 'new' }))).toContain('rows-move');
});

test('a baseline that cannot be read is an error, not a pass', () => {
  expect(placesOf({ baseline: join(folderOf({}), 'gone') })).toEqual(['unreadable-baseline:baseline']);
  expect(placesOf({ baseline: folderOf({ 'a.yaml': 'a: [' }) })).toEqual(['unreadable-baseline:baseline']);
});
