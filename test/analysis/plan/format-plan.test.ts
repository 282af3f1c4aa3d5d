import { expect, test } from 'vitest';
import { formatPlan } from '../../../src/analysis/plan/format-plan';
import { planInstallations } from '../../../src/analysis/plan/plan-installations';
import { blocksOf } from '../../doc-blocks';
import { installed } from '../installations';
import { inline } from '../routing/tables';

function orders(tables: number) {
  const table = {
    actualDataNodes: `ds_0.orders_\${0..<${tables}}`,
    tableStrategy: inline('order_id', `orders_\${order_id % ${tables}}`),
  };
  return installed({ sharding: { tables: { orders: table } } });
}

test('prints the plan that the manual shows', () => {
  expect(blocksOf('docs/plan.md', 'text')).toContain(formatPlan(planInstallations([orders(2)], [orders(4)])));
});

test('says when nothing changes', () => {
  expect(formatPlan(planInstallations([orders(2)], [orders(2)]))).toMatch(/^No change/);
});

test.each(['rows-move', 'rows-move:config.databases.shop.sharding.tables.orders.tableStrategy'])(
  'lists a change that %s accepts, and does not block on it',
  (entry) => {
    const changes = planInstallations([orders(2)], [orders(4)], [entry]);
    expect(changes.filter(({ blocking }) => blocking)).toEqual([]);
    expect(formatPlan(changes)).toMatch(/none blocking\n\n### Accepted\n\n.*\n.*rows-move/);
  },
);

test('pairs several proxies by name', () => {
  const named = (name: string, namespace?: string) => installed({}, {}, { name, namespace });
  const plan = (before: any, after: any) =>
    planInstallations(before, after).map(({ proxy, code }) => `${proxy} ${code}`);
  expect(plan([named('a'), named('b')], [named('c'), named('a')])).toEqual(['b database-removed', 'c item-added']);
  expect(plan([named('a', 'x'), named('a', 'y')], [named('a', 'y')])).toEqual(['x/a database-removed']);
});

test('keeps names as text', () => {
  const name = '`x`\n# <img src=x> [a](b) *c* __d__';
  const text = formatPlan([{ code: 'item-added', blocking: false, path: name, message: name }]);
  expect(text).toContain(
    '- `` `x` # <img src=x> [a](b) *c* __d__ ``\n  **item-added**: \\`x\\` # \\<img src=x\\> \\[a\\](b) \\*c\\* \\_\\_d\\_\\_',
  );
});
