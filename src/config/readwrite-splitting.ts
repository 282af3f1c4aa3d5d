import type { ReadwriteGroupModel } from '../model/database';
import type { LoadBalancer } from './load-balancer';
import { named } from './named';

/** Where a read goes while its transaction is open. */
export enum TransactionalReadQueryStrategy {
  /** To the writer, so that the transaction sees its own writes. */
  PRIMARY = 'PRIMARY',
  /** To one replica for the whole transaction. From release 5.1.2. */
  FIXED = 'FIXED',
  /** To any replica, each time. From release 5.1.2. */
  DYNAMIC = 'DYNAMIC',
}

/** A writer and its replicas, which other rules use as one data source. */
export interface ReadwriteSplittingGroup {
  /** The data source that takes writes and locking reads. */
  readonly writeDataSourceName: string;

  /** The data sources that take other reads. At least one. */
  readonly readDataSourceNames: string[];

  /**
   * Picks the replica.
   *
   * @default LoadBalancer.roundRobin()
   */
  readonly loadBalancer?: LoadBalancer;

  /**
   * Where reads go inside a transaction.
   *
   * @default TransactionalReadQueryStrategy.PRIMARY, in every release
   */
  readonly transactionalReadQueryStrategy?: TransactionalReadQueryStrategy;
}

/** Sends writes to one data source and reads to its replicas. */
export interface ReadwriteSplittingRule {
  /** The groups, by name. */
  readonly dataSourceGroups: { [key: string]: ReadwriteSplittingGroup };
}

/** An unknown value has been reported, and gets the default so that the other checks still run. */
function strategyOf({
  transactionalReadQueryStrategy: given,
}: ReadwriteSplittingGroup): TransactionalReadQueryStrategy {
  const known = Object.values(TransactionalReadQueryStrategy).find((strategy) => strategy === given);
  return known ?? TransactionalReadQueryStrategy.PRIMARY;
}

export function resolveReadwriteGroups(rule?: ReadwriteSplittingRule): ReadwriteGroupModel[] {
  return named(rule?.dataSourceGroups, (group) => ({
    writeDataSourceName: group.writeDataSourceName,
    readDataSourceNames: group.readDataSourceNames,
    loadBalancer: group.loadBalancer?._made.value,
    transactionalReadQueryStrategy: strategyOf(group),
  }));
}
