import type { DatabaseModel } from '../../model/database';
import type { AuditModel, KeyGenerateModel, ShardingModel, StrategyModel } from '../../model/sharding';
import { speaks } from '../dialect';
import { AlgorithmSection } from './algorithm-section';
import type { Context } from './context';
import { byName, EMPTY_MAPPING, type Mapping, Tagged } from './yaml';

function writeStrategy(
  strategy: StrategyModel | undefined,
  algorithms: AlgorithmSection,
  ...place: string[]
): Mapping | undefined {
  if (!strategy) return undefined;
  if (strategy.kind === 'none') return { none: EMPTY_MAPPING };
  return {
    [strategy.kind]: {
      shardingColumn: strategy.kind === 'standard' ? strategy.column : undefined,
      shardingColumns: strategy.kind === 'complex' ? strategy.columns.join(',') : undefined,
      shardingAlgorithmName: algorithms.add(strategy.algorithm, ...place),
    },
  };
}

function writeRule(rule: ShardingModel, context: Context): Mapping {
  const algorithms = new AlgorithmSection('sharding', context);
  const generators = new AlgorithmSection('keyGenerator', context);
  const auditors = new AlgorithmSection('auditor', context);
  const writeKey = (key: KeyGenerateModel | undefined, place: string): Mapping | undefined =>
    key && { column: key.column, keyGeneratorName: generators.add(key.generator, place) };
  const writeAudit = (audit: AuditModel | undefined, place: string): Mapping | undefined =>
    audit && {
      auditorNames: audit.auditors.map((auditor) => auditors.add(auditor, place)),
      allowHintDisable: audit.allowHintDisable,
    };

  return {
    tables: byName(rule.tables, ({ name, ...table }) => {
      const written = {
        actualDataNodes: table.actualDataNodes,
        databaseStrategy: writeStrategy(table.databaseStrategy, algorithms, name, 'database'),
        tableStrategy: writeStrategy(table.tableStrategy, algorithms, name, 'table'),
        keyGenerateStrategy: writeKey(table.keyGenerateStrategy, name),
        auditStrategy: writeAudit(table.auditStrategy, name),
      };
      // A table that takes everything from the defaults is still a sharded table.
      return Object.values(written).some((value) => value !== undefined) ? written : EMPTY_MAPPING;
    }),
    autoTables: byName(rule.autoTables, ({ name, shardingColumn: column, algorithm, ...table }) => ({
      actualDataSources: table.actualDataSources.join(',') || undefined,
      shardingStrategy: writeStrategy({ kind: 'standard', column, algorithm }, algorithms, name),
      keyGenerateStrategy: writeKey(table.keyGenerateStrategy, name),
      auditStrategy: writeAudit(table.auditStrategy, name),
    })),
    bindingTables: rule.bindingTables.map(
      ({ name, tables }) =>
        (name && speaks(context.release, 'namedBindingGroups') ? `${name}:` : '') + tables.join(','),
    ),
    defaultDatabaseStrategy: writeStrategy(rule.defaultDatabaseStrategy, algorithms, 'default', 'database'),
    defaultTableStrategy: writeStrategy(rule.defaultTableStrategy, algorithms, 'default', 'table'),
    defaultKeyGenerateStrategy: writeKey(rule.defaultKeyGenerateStrategy, 'default'),
    defaultAuditStrategy: writeAudit(rule.defaultAuditStrategy, 'default'),
    shardingAlgorithms: algorithms.mapping,
    keyGenerators: generators.mapping,
    auditors: auditors.mapping,
  };
}

/** Sharded and broadcast tables, which older releases keep in one rule. */
export function writeSharding({ sharding, broadcastTables }: DatabaseModel, context: Context): Tagged[] {
  const rule = sharding ? writeRule(sharding, context) : {};
  return speaks(context.release, 'broadcastRule')
    ? [new Tagged('SHARDING', rule), new Tagged('BROADCAST', { tables: broadcastTables })]
    : [new Tagged('SHARDING', { ...rule, broadcastTables })];
}
