import { bench, describe } from 'vitest';
import { checkRouting } from '../../../src/analysis/routing/check-routing';
import type { ProxyDatabase } from '../../../src/config';
import { databaseOf, inline, tableT } from './tables';

function measure(name: string, rules: Partial<ProxyDatabase>) {
  const database = databaseOf(rules);
  bench(name, () => void checkRouting(database, '5.5.2', 'config.databases.shop'), { time: 2000 });
}

const usualTable = (name: string) => ({
  actualDataNodes: `ds_\${0..1}.${name}_\${0..15}`,
  databaseStrategy: inline('user_id', 'ds_${user_id % 2}'),
  tableStrategy: inline('id', `${name}_\${id % 16}`),
});

describe('one table, with both strategies on one column', () => {
  for (const nodes of [10_000, 100_000]) {
    const each = nodes / 2;
    measure(`${nodes} nodes`, tableT(`ds_\${0..1}.t_\${0..<${each}}`, `t_\${id.intdiv(2) % ${each}}`, 'ds_${id % 2}'));
  }
});

describe('tables of 32 nodes', () => {
  for (const count of [100, 1000]) {
    const names = Array.from({ length: count }, (_, index) => `t${index}`);
    measure(`${count} tables`, {
      sharding: { tables: Object.fromEntries(names.map((name) => [name, usualTable(name)])) },
    });
  }
});
