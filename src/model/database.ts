import type { AlgorithmModel } from './algorithm';
import type { Secret, Text } from './secret';
import type { ShardingModel } from './sharding';

export interface DataSourceModel {
  readonly name: string;
  readonly url: Text;
  readonly username: Text;
  /** Absent only in an existing file, for a back end that asks for none. */
  readonly password?: Secret;
  readonly maxPoolSize: number;
  readonly minPoolSize: number;
  readonly connectionTimeoutMilliseconds?: number;
  readonly idleTimeoutMilliseconds?: number;
  readonly maxLifetimeMilliseconds?: number;
  readonly readOnly?: boolean;
  readonly customPoolProps: Readonly<Record<string, string>>;
  readonly serverMaxConnections?: number;
}

export interface ReadwriteGroupModel {
  readonly name: string;
  readonly writeDataSourceName: string;
  readonly readDataSourceNames: readonly string[];
  readonly loadBalancer?: AlgorithmModel;
  readonly transactionalReadQueryStrategy: 'PRIMARY' | 'FIXED' | 'DYNAMIC';
}

export interface EncryptTargetModel {
  readonly name: string;
  readonly encryptor: AlgorithmModel;
}

export interface EncryptColumnModel {
  readonly name: string;
  readonly cipher: EncryptTargetModel;
  readonly assistedQuery?: EncryptTargetModel;
  readonly likeQuery?: EncryptTargetModel;
  readonly plainColumn?: string;
}

export interface MaskColumnModel {
  readonly name: string;
  readonly maskAlgorithm: AlgorithmModel;
}

export interface TableColumnsModel<Column> {
  readonly name: string;
  readonly columns: readonly Column[];
}

export interface ShadowPairModel {
  readonly name: string;
  readonly productionDataSourceName: string;
  readonly shadowDataSourceName: string;
}

export interface ShadowTableModel {
  readonly name: string;
  readonly dataSourceNames: readonly string[];
  readonly shadowAlgorithms: readonly AlgorithmModel[];
}

export interface ShadowModel {
  readonly dataSources: readonly ShadowPairModel[];
  readonly tables: readonly ShadowTableModel[];
  readonly defaultShadowAlgorithm?: AlgorithmModel;
}

export interface SingleTablesModel {
  /** `all`, or entries such as `ds_0.customers` and `ds_1.*`. */
  readonly tables: 'all' | readonly string[];
  readonly defaultDataSource?: string;
}

/** One logical database. A rule that is not used is an empty list, or absent. */
export interface DatabaseModel {
  readonly name: string;
  readonly dataSources: readonly DataSourceModel[];
  readonly sharding?: ShardingModel;
  readonly readwriteGroups: readonly ReadwriteGroupModel[];
  readonly encryptTables: readonly TableColumnsModel<EncryptColumnModel>[];
  readonly maskTables: readonly TableColumnsModel<MaskColumnModel>[];
  readonly shadow?: ShadowModel;
  readonly broadcastTables: readonly string[];
  readonly singleTables: SingleTablesModel;
  /** Tagged YAML, passed on unchecked. */
  readonly rawRules: readonly string[];
}

/** The proxy's own pool sizes. */
export const DEFAULT_POOL = { maxPoolSize: 50, minPoolSize: 1 };

/**
 * The names that sharding and single tables see: a read/write group or a shadow pair stands in for its members.
 * A statement passes a group first, then a pair, and ends at a data source.
 */
export function logicalDataSources({ dataSources, shadow, readwriteGroups }: DatabaseModel): string[] {
  const names = new Set(dataSources.map(({ name }) => name));
  const pairs = shadow?.dataSources ?? [];
  for (const pair of pairs) {
    names.delete(pair.productionDataSourceName);
    names.delete(pair.shadowDataSourceName);
  }
  for (const pair of pairs) names.add(pair.name);
  for (const group of readwriteGroups) {
    for (const member of [group.writeDataSourceName, ...group.readDataSourceNames]) names.delete(member);
  }
  for (const group of readwriteGroups) names.add(group.name);
  return [...names];
}
