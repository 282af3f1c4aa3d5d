import { expect, test } from 'vitest';
import { graph } from '../../src/analysis/graph';
import { AutoShardingAlgorithm } from '../../src/config';
import { password, sources } from '../config/sample';
import { installed } from './installations';
import { autoT, tableT } from './routing/tables';

const pods = { steady: 2, steadyPath: 'replicas', peak: 5, persistentLogs: false };
const numbered = (stem: string, count: number) => Array.from({ length: count }, (_, index) => `${stem}_${index}`);

/** The arrows of a graph, by the titles of their ends. */
function arrowsOf(text: string) {
  const titles = Object.fromEntries(
    [...text.matchAll(/^ {2}(n\d+)\W+"<b>(.*?)<\/b>/gm)].map(([, id, title]) => [id, title]),
  );
  return [...text.matchAll(/^ {2}(n\d+) (\S+.*) (n\d+)$/gm)].map(
    ([, from, arrow, to]) => `${titles[from]} ${arrow} ${titles[to]}`,
  );
}

test('draws the way from the clients to each back end, with its budget', () => {
  const dataSources = sources('w', 'r');
  const rules = {
    dataSources: { ...dataSources, r: { ...dataSources.r, serverMaxConnections: 200 } },
    readwriteSplitting: { dataSourceGroups: { ds_0: { writeDataSourceName: 'w', readDataSourceNames: ['r'] } } },
    ...tableT('ds_0.t_${0..3}', 't_${id % 4}'),
  };
  const text = graph([installed(rules, {}, { pods })]);
  expect(arrowsOf(text)).toEqual([
    'Clients -->|MySQL| shop',
    'shop --> shop',
    'shop --> t',
    't --> ds_0',
    'ds_0 -->|write| db-0:3306',
    'ds_0 -.->|read| db-1:3306',
  ]);
  expect(text).toContain('<b>t</b><br/>4 nodes<br/>table by id');
  expect(text).toContain('r<br/>up to 250 connections<br/>OVER the limit of 200")]:::over');
});

test('gives the budget of one pod where the pods are not known', () => {
  expect(graph([installed()])).toContain('up to 50 connections per pod');
});

test('adds up what several proxies ask of one server', () => {
  expect(graph([installed({}, {}, { pods }), installed({}, {}, { name: 'other', pods })])).toContain(
    'up to 500 connections',
  );
});

test.each<[string, any, string]>([
  [
    'one table',
    [
      installed({
        dataSources: sources(...numbered('ds', 1000)),
        ...autoT(AutoShardingAlgorithm.mod(1000), ['ds_${0..999}']),
      }),
    ],
    '1,000 back ends',
  ],
  [
    'a table on each of many servers',
    [
      installed({
        dataSources: sources(...numbered('ds', 1000)),
        sharding: {
          tables: Object.fromEntries(
            numbered('t', 1000).map((name, n) => [name, { actualDataNodes: `ds_${n}.${name}` }]),
          ),
        },
      }),
    ],
    '993 tables',
  ],
  ['many proxies', numbered('proxy', 1000).map((name) => installed({}, {}, { name })), '1,000 proxies'],
])('stays small with 1,000 nodes in %s', (_, installations, label) => {
  const text = graph(installations);
  expect(text).toContain(label);
  expect(text.split('\n').length).toBeLessThan(60);
});

test('keeps names as text, and shows no password', () => {
  const name = 'a"]\nclick n0 <i>`*$$%%';
  const dataSources = { [name]: { url: 'jdbc:mysql://u:hunter2@db/shop?password=hunter2', username: 'u', password } };
  const text = graph([installed({ dataSources })]);
  expect(text).toContain('a#34;#93; click n0 #60;i#62;#96;#42;#36;#36;#37;#37;');
  expect(text).not.toContain('hunter2');
});
