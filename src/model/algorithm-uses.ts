import type { AlgorithmKind, AlgorithmModel } from './algorithm';
import type { DatabaseModel } from './database';
import type { AuditModel, KeyGenerateModel, ShardingModel, StrategyModel } from './sharding';

/** A place in a rule where only some algorithms of a kind fit. */
export type Role =
  'standard' | 'complex' | 'hint' | 'auto' | 'cipher' | 'assistedQuery' | 'likeQuery' | 'defaultShadow';

export interface AlgorithmUse {
  readonly algorithm: AlgorithmModel;
  readonly kind: AlgorithmKind;
  readonly role?: Role;
  readonly path: string;
}

function* inStrategy(strategy: StrategyModel | undefined, path: string): Iterable<AlgorithmUse> {
  if (strategy && strategy.kind !== 'none')
    yield { algorithm: strategy.algorithm, kind: 'sharding', role: strategy.kind, path };
}

function* inKey(key: KeyGenerateModel | undefined, path: string): Iterable<AlgorithmUse> {
  if (key) yield { algorithm: key.generator, kind: 'keyGenerator', path };
}

function inAudit(audit: AuditModel | undefined, path: string): AlgorithmUse[] {
  return (audit?.auditors ?? []).map((algorithm, index) => ({
    algorithm,
    kind: 'auditor',
    path: `${path}.auditors[${index}]`,
  }));
}

function* inSharding(rule: ShardingModel, path: string): Iterable<AlgorithmUse> {
  for (const table of rule.tables) {
    const place = `${path}.tables.${table.name}`;
    yield* inStrategy(table.databaseStrategy, `${place}.databaseStrategy`);
    yield* inStrategy(table.tableStrategy, `${place}.tableStrategy`);
    yield* inKey(table.keyGenerateStrategy, `${place}.keyGenerateStrategy`);
    yield* inAudit(table.auditStrategy, `${place}.auditStrategy`);
  }
  for (const table of rule.autoTables) {
    const place = `${path}.autoTables.${table.name}`;
    yield { algorithm: table.algorithm, kind: 'sharding', role: 'auto', path: `${place}.algorithm` };
    yield* inKey(table.keyGenerateStrategy, `${place}.keyGenerateStrategy`);
    yield* inAudit(table.auditStrategy, `${place}.auditStrategy`);
  }
  yield* inStrategy(rule.defaultDatabaseStrategy, `${path}.defaultDatabaseStrategy`);
  yield* inStrategy(rule.defaultTableStrategy, `${path}.defaultTableStrategy`);
  yield* inKey(rule.defaultKeyGenerateStrategy, `${path}.defaultKeyGenerateStrategy`);
  yield* inAudit(rule.defaultAuditStrategy, `${path}.defaultAuditStrategy`);
}

/** Every algorithm of a database, with its place. `path` is the database's. */
export function* algorithmUses(database: DatabaseModel, path: string): Iterable<AlgorithmUse> {
  if (database.sharding) yield* inSharding(database.sharding, `${path}.sharding`);
  for (const { name, loadBalancer: algorithm } of database.readwriteGroups) {
    if (algorithm)
      yield {
        algorithm,
        kind: 'loadBalancer',
        path: `${path}.readwriteSplitting.dataSourceGroups.${name}.loadBalancer`,
      };
  }
  for (const table of database.encryptTables) {
    for (const column of table.columns) {
      for (const role of ['cipher', 'assistedQuery', 'likeQuery'] as const) {
        const algorithm = column[role]?.encryptor;
        if (algorithm)
          yield {
            algorithm,
            kind: 'encryptor',
            role,
            path: `${path}.encrypt.tables.${table.name}.columns.${column.name}.${role}.encryptor`,
          };
      }
    }
  }
  for (const table of database.maskTables) {
    for (const { name, maskAlgorithm: algorithm } of table.columns) {
      yield { algorithm, kind: 'mask', path: `${path}.mask.tables.${table.name}.columns.${name}.maskAlgorithm` };
    }
  }
  for (const table of database.shadow?.tables ?? []) {
    for (const [index, algorithm] of table.shadowAlgorithms.entries()) {
      yield { algorithm, kind: 'shadow', path: `${path}.shadow.tables.${table.name}.shadowAlgorithms[${index}]` };
    }
  }
  const algorithm = database.shadow?.defaultShadowAlgorithm;
  if (algorithm)
    yield { algorithm, kind: 'shadow', role: 'defaultShadow', path: `${path}.shadow.defaultShadowAlgorithm` };
}
