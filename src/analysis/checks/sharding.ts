import type { AuditModel, KeyGenerateModel, ShardingModel, StrategyModel } from '../../model/sharding';
import { supports } from '../../releases/features';
import { finding } from '../../findings/finding';
import type { Release } from '../../releases/release';
import { checkDistinct, checkPresent, checkReferences, listed, type Placed, placed } from './names';
import { type Findings, needs } from './scope';

function* checkStrategy(strategy: StrategyModel | undefined, path: string): Findings {
  if (strategy?.kind === 'standard') yield* checkPresent(strategy.column, 'sharding column', path);
  if (strategy?.kind !== 'complex') return;
  yield* checkPresent(strategy.columns, 'sharding column', path);
  yield* checkDistinct(
    strategy.columns.map((column) => [column, path]),
    'sharding column',
  );
  const demanded =
    strategy.algorithm.type.toUpperCase() === 'COMPLEX_INLINE' && strategy.algorithm.props['sharding-columns'];
  if (!demanded) return;
  const names = demanded.split(',').map((column): Placed => [column.trim().toLowerCase(), path]);
  // The algorithm only counts its columns, so other names work while the count is right.
  if (names.length <= strategy.columns.length) return;
  yield* checkReferences(
    names,
    "one of the strategy's columns",
    new Set(strategy.columns.map((column) => column.toLowerCase())),
  );
}

function* checkKey(key: KeyGenerateModel | undefined, path: string): Findings {
  if (key) yield* checkPresent(key.column, 'key column', `${path}.column`);
}

function* checkAudit(
  audit: AuditModel | undefined,
  feature: 'auditors' | 'autoTableAuditors',
  release: Release,
  path: string,
): Findings {
  if (!audit) return;
  yield* needs(feature, release, path);
  if (supports(release, feature)) yield* checkPresent(audit.auditors, 'auditor', `${path}.auditors`);
}

/** What can be said of a sharding rule without its nodes. The rest is in routing/. */
export function* checkSharding(rule: ShardingModel, release: Release, path: string): Findings {
  yield* checkDistinct(
    [...placed(rule.tables, `${path}.tables`), ...placed(rule.autoTables, `${path}.autoTables`)],
    'table',
  );
  for (const table of rule.tables) {
    const place = `${path}.tables.${table.name}`;
    yield* checkStrategy(table.databaseStrategy, `${place}.databaseStrategy`);
    yield* checkStrategy(table.tableStrategy, `${place}.tableStrategy`);
    yield* checkKey(table.keyGenerateStrategy, `${place}.keyGenerateStrategy`);
    yield* checkAudit(table.auditStrategy, 'auditors', release, `${place}.auditStrategy`);
  }
  for (const table of rule.autoTables) {
    const place = `${path}.autoTables.${table.name}`;
    yield* checkPresent(table.shardingColumn, 'sharding column', `${place}.shardingColumn`);
    yield* checkKey(table.keyGenerateStrategy, `${place}.keyGenerateStrategy`);
    yield* checkAudit(table.auditStrategy, 'autoTableAuditors', release, `${place}.auditStrategy`);
  }
  yield* checkStrategy(rule.defaultDatabaseStrategy, `${path}.defaultDatabaseStrategy`);
  yield* checkStrategy(rule.defaultTableStrategy, `${path}.defaultTableStrategy`);
  yield* checkKey(rule.defaultKeyGenerateStrategy, `${path}.defaultKeyGenerateStrategy`);
  yield* checkAudit(rule.defaultAuditStrategy, 'auditors', release, `${path}.defaultAuditStrategy`);

  const groups = listed(
    rule.bindingTables.map(({ name }) => name ?? ''),
    `${path}.bindingTables`,
  ).filter(([name]) => name !== '');
  yield* checkDistinct(groups, 'binding group');
  for (const [name, place] of groups.filter(([each]) => each.includes(':'))) {
    yield finding(
      'invalid-name',
      `${place}.name`,
      `The proxy ends the name of a group at the ":" in "${name}". Rename it.`,
    );
  }
}
