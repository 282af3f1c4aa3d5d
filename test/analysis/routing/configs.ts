import { Duration } from 'cdk8s';
import fc from 'fast-check';
import { AutoShardingAlgorithm, type ProxyDatabase, ShardingAlgorithm, ShardingStrategy } from '../../../src/config';
import { sources } from '../../config/sample';
import { autoT, inline, monthly, tableT } from './tables';

const between = (min: number, max: number) => fc.integer({ min, max });

/** Mostly nothing, so that about half of the configs are right. */
const slip = fc.oneof({ weight: 8, arbitrary: fc.constant(0) }, { weight: 1, arbitrary: fc.constantFrom(-1, 1) });

/** Ways to turn a numeric column into one of `n` numbers from 0, and a few ways to fail at it. */
const FORMS: ((column: string, n: number, k: number) => string)[] = [
  (column, n) => `${column} % ${n}`,
  (column, n) => `${column} % ${n}`,
  (column, n, k) => `${column}.intdiv(${k}) % ${n}`,
  (column, n, k) => `(${column} % ${n * k}).intdiv(${k})`,
  (column, n, k) => `(${column} + ${k}) % ${n}`,
  (column, n, k) => `(${column} * ${k}) % ${n}`,
  (column, n, k) => `(${column} >> ${k - 1}) % ${n}`,
  (column, n) => `${column} & ${n - 1}`,
  (column, n, k) => `Math.floorMod(${column} - ${k}, ${n})`,
  (column, n, k) => `(long) (${column} / ${k}) % ${n}`,
  (column, n, k) => `${column} < ${k * 5} ? 0 : ${column} % ${n}`,
  (column, n, k) => `Math.min(${column}.intdiv(${k}), ${n - 1})`,
  (column, n) => `(${column} - 1) % ${n}`,
];

const TEXT_FORMS: typeof FORMS = [
  (column, n) => `Math.abs(${column}.hashCode() % ${n})`,
  (column, n) => `(${column}.hashCode() & Integer.MAX_VALUE) % ${n}`,
  (column, n) => `${column}.hashCode() % ${n}`,
  (column, n) => `${column} == 'eu' ? ${n - 1} : 0`,
];

function strategy(prefix: string, names: number, columns: string[]) {
  return fc.tuple(fc.constantFrom(...columns), fc.nat(), between(1, 4), slip).map(([column, pick, k, off]) => {
    const n = Math.max(1, names + off);
    if (column === 'both') {
      const algorithm = ShardingAlgorithm.complexInline(`${prefix}\${(id + user_id * ${k}) % ${n}}`);
      return ShardingStrategy.complex(['id', 'user_id'], algorithm);
    }
    const forms = column === 'name' ? TEXT_FORMS : FORMS;
    return inline(column, `${prefix}\${${forms[pick % forms.length](column, n, k)}}`);
  });
}

/** Inline strategies over a grid of nodes, or over tables that are dealt out among the data sources. */
export const inlineRules = fc
  .tuple(between(1, 3), between(2, 6), fc.constantFrom('grid', 'grid', 'grid', 'dealt', 'dealt, by table alone'))
  .chain(([count, tables, shape]) => {
    const dealt = Array.from({ length: tables }, (_, index) => `ds_${index % count}.t_${index}`).join(', ');
    const nodes = shape === 'grid' ? `ds_\${0..${count - 1}}.t_\${0..${tables - 1}}` : dealt;
    return fc
      .tuple(
        strategy('t_', tables, ['id', 'id', 'id', 'name', 'both']),
        strategy('ds_', count, shape === 'grid' ? ['id', 'user_id', 'name'] : ['id']),
      )
      .map(([table, database]) => tableT(nodes, table, shape.endsWith('alone') ? undefined : database));
  });

const autoRules = fc
  .tuple(
    fc.oneof(
      fc.tuple(between(1, 13), fc.boolean()).map(([n, zeroPadding]) => AutoShardingAlgorithm.mod(n, { zeroPadding })),
      between(1, 13).map((n) => AutoShardingAlgorithm.hashMod(n)),
      fc
        .tuple(between(0, 10), between(5, 30), between(3, 12))
        .map(([rangeLower, span, shardingVolume]) =>
          AutoShardingAlgorithm.volumeRange({ rangeLower, rangeUpper: rangeLower + span, shardingVolume }),
        ),
      fc
        .uniqueArray(between(1, 40), { minLength: 1, maxLength: 4 })
        .map((bounds) => AutoShardingAlgorithm.boundaryRange(bounds.sort((a, b) => a - b))),
    ),
    fc.constantFrom(['ds_0'], ['ds_${0..2}'], ['ds_1', 'ds_0'], ['ds_${0..2}'], ['ds_3']),
  )
  .map(([algorithm, names]) => autoT(algorithm, names));

const timeRules = fc.oneof(
  fc.tuple(between(2, 5), slip, slip).map(([last, early, late]) => {
    const bounds = {
      datetimeLower: `2025-0${2 + early}-01 00:00:00`,
      datetimeUpper: `2025-0${last + 1 + late}-28 00:00:00`,
    };
    return tableT(`ds_0.t_20250\${2..${last + 1}}`, monthly(bounds));
  }),
  between(10, 60).map((days) => {
    const bounds = { datetimeLower: '2025-02-01 00:00:00', datetimeUpper: '2025-05-01 00:00:00' };
    const algorithm = AutoShardingAlgorithm.autoInterval({ ...bounds, shardingInterval: Duration.days(days) });
    return autoT(algorithm, ['ds_0', 'ds_1'], { shardingColumn: 'at' });
  }),
);

/** `t` with a bound table `u`, which is sharded alike but for a slip. */
const boundRules = fc
  .tuple(slip, slip, fc.constantFrom('%', '%', ' % ', '.intdiv(2) %'))
  .map(([nodes, modulus, form]) => {
    const table = (name: string, count: number, expression: string) => ({
      actualDataNodes: `ds_0.${name}_\${1..${count}}`,
      tableStrategy: inline('id', `${name}_\${id${expression} + 1}`),
    });
    const tables = { t: table('t', 3, '%3'), u: table('u', 3 + Math.abs(nodes), `${form}${3 - Math.abs(modulus)}`) };
    return { sharding: { tables, bindingTables: [{ tables: ['t', 'u'] }] } };
  });

const namedRules = fc.constantFrom(
  tableT("ds_0.t_${['even', 'odd']}", "t_${id % 2 == 0 ? 'even' : 'odd'}"),
  tableT('ds_0.t_0${0..3}', "t_${(id % 4).toString().padLeft(2, '0')}"),
  tableT('ds_0.t_0${0..3}', 't_${id % 4}'),
  tableT('ds_0.t_${0..1}_${0..2}', 't_${id % 2}_${id % 3}'),
  tableT('ds_0.t_${0..1}', 't_${user_id % 2}'),
  tableT('ds_0.t_${0..1}', inline('ID', 't_${id % 2}')),
  tableT('ds_0.t_${0..1}', 't_${id / 2 % 2}'),
  tableT('ds_0.t_${0..1}', 't_${id % 2'),
  tableT('ds_0.t_${0..1}', 't_0'),
  tableT('ds_${0..1}.t_${0..1}', 't_${id % 2}'),
  tableT('ds_${0..1}.t_${0..1}', undefined, 'ds_${id % 2}'),
  tableT('ds_${0..1}.t', undefined, 'ds_${id % 2}'),
  tableT('t_${0..1}', 't_${id % 2}'),
);

/** Sharding rules for a table `t` with the columns `id`, `user_id`, `name` and `at`, right and wrong. */
export const shardingRules: fc.Arbitrary<Partial<ProxyDatabase>> = fc
  .oneof(
    { weight: 10, arbitrary: inlineRules },
    { weight: 3, arbitrary: autoRules },
    { weight: 2, arbitrary: timeRules },
    { weight: 1, arbitrary: boundRules },
    { weight: 2, arbitrary: namedRules },
  )
  .map((rules) => ({ ...rules, dataSources: sources('ds_0', 'ds_1', 'ds_2') }));
