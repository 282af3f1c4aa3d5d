import type { AlgorithmModel } from '../../model/algorithm';
import {
  type DatabaseModel,
  type DataSourceModel,
  DEFAULT_POOL,
  type EncryptTargetModel,
  type ShadowModel,
} from '../../model/database';
import type { ShardedTableModel, ShardingModel, StrategyModel } from '../../model/sharding';
import {
  Commented,
  Expression,
  factory,
  milliseconds,
  type Props,
  type PropValue,
  Shared,
  someItems,
  someOf,
  unless,
} from '../../readers/props';
import type { Family } from './algorithm-factories';
import type { Importer } from './importer';

/** From this many data sources on, the settings that all have in common are written once. */
const FEWEST_SHARING = 3;

export function byName<Named extends { readonly name: string }>(
  list: readonly Named[],
  convert: (each: Named) => PropValue,
): Props | undefined {
  return list.length > 0 ? Object.fromEntries(list.map((each) => [each.name, convert(each)])) : undefined;
}

/** The props of one logical database. */
export class DatabaseProps {
  private readonly path: string;

  constructor(
    private readonly database: DatabaseModel,
    private readonly importer: Importer,
  ) {
    this.path = `config.databases.${database.name}`;
  }

  public get props(): Props {
    const { sharding, encryptTables, maskTables, shadow, broadcastTables, singleTables, rawRules } = this.database;
    const hidden = 'As in the input, no unsharded table is visible. Remove this line to see them all.';
    const tables = singleTables.tables === 'all' ? undefined : singleTables.tables;
    return {
      dataSources: this.dataSources(),
      sharding: sharding && this.sharding(sharding),
      readwriteSplitting: someOf({ dataSourceGroups: this.groups() }),
      encrypt: someOf({
        tables: byName(encryptTables, (table) => ({
          columns:
            byName(table.columns, ({ name, cipher, assistedQuery, likeQuery, plainColumn }) => {
              const target = (model: EncryptTargetModel | undefined, role: string): Props | undefined =>
                model && {
                  name: model.name,
                  encryptor: this.algorithm(
                    model.encryptor,
                    'encryptor',
                    `encrypt.tables.${table.name}.columns.${name}.${role}.encryptor`,
                  ),
                };
              return {
                cipher: target(cipher, 'cipher'),
                assistedQuery: target(assistedQuery, 'assistedQuery'),
                likeQuery: target(likeQuery, 'likeQuery'),
                plainColumn,
              };
            }) ?? {},
        })),
      }),
      mask: someOf({
        tables: byName(maskTables, (table) => ({
          columns:
            byName(table.columns, ({ name, maskAlgorithm }) => ({
              maskAlgorithm: this.algorithm(
                maskAlgorithm,
                'mask',
                `mask.tables.${table.name}.columns.${name}.maskAlgorithm`,
              ),
            })) ?? {},
        })),
      }),
      shadow: shadow && this.shadow(shadow),
      broadcastTables: someItems(broadcastTables),
      singleTables: tables?.length === 0 ? new Commented([], hidden) : tables,
      defaultDataSource: singleTables.defaultDataSource,
      rawRules: someItems(rawRules),
    };
  }

  private algorithm(algorithm: AlgorithmModel, family: Family, place: string): Expression {
    return this.importer.algorithm(algorithm, family, this.database.name, `${this.path}.${place}`);
  }

  private dataSource(source: DataSourceModel): Props {
    const { name, url, username } = source;
    const credential = (prop: 'url' | 'username' | 'password', sharing?: string): Expression => {
      const value = source[prop];
      const purpose = `the ${prop} of the data source "${name}"${sharing ? ', and of others with the same login' : ''}`;
      const wanted = {
        key: `${(sharing && typeof username === 'string' && username) || name}-${prop}`,
        purpose,
        label: prop,
        sharing,
      };
      return this.importer.credential(
        typeof value === 'string' ? undefined : value,
        this.database.name,
        `${this.path}.dataSources.${name}.${prop}`,
        wanted,
      );
    };
    return {
      ...(typeof url === 'string' ? { url } : { urlFrom: credential('url') }),
      ...(typeof username === 'string' && username !== '' ? { username } : { usernameFrom: credential('username') }),
      password: credential('password', `password of ${JSON.stringify(username)}`),
      maxPoolSize: unless(source.maxPoolSize, DEFAULT_POOL.maxPoolSize),
      minPoolSize: unless(source.minPoolSize, DEFAULT_POOL.minPoolSize),
      connectionTimeout: milliseconds(source.connectionTimeoutMilliseconds),
      idleTimeout: milliseconds(source.idleTimeoutMilliseconds),
      maxLifetime: milliseconds(source.maxLifetimeMilliseconds),
      readOnly: source.readOnly || undefined,
      customPoolProps: someOf(source.customPoolProps),
    };
  }

  private dataSources(): Props {
    const sources = this.database.dataSources.map((source) => [source.name, this.dataSource(source)] as const);
    if (sources.length < FEWEST_SHARING) return Object.fromEntries(sources);
    const common = Object.entries(sources[0][1]).filter(
      ([key, value]) =>
        value !== undefined && sources.every(([, props]) => JSON.stringify(props[key]) === JSON.stringify(value)),
    );
    const shared = new Shared(Object.fromEntries(common), `${this.database.name} pool`);
    const own = (props: Props): Props =>
      Object.fromEntries(Object.entries(props).filter(([key]) => !Object.hasOwn(shared.props, key)));
    return Object.fromEntries(
      sources.map(([name, props]) => [name, common.length > 2 ? { shared, ...own(props) } : props]),
    );
  }

  private strategy(strategy: StrategyModel | undefined, place: string): Expression | undefined {
    if (!strategy) return undefined;
    if (strategy.kind === 'none') return factory('ShardingStrategy.none', []);
    const algorithm = this.algorithm(strategy.algorithm, 'sharding', `sharding.${place}`);
    if (strategy.kind === 'hint') return factory('ShardingStrategy.hint', [algorithm]);
    if (strategy.kind === 'complex') return factory('ShardingStrategy.complex', [strategy.columns, algorithm]);
    return algorithm.name === 'ShardingAlgorithm.inline'
      ? factory('ShardingStrategy.inline', [strategy.column, ...algorithm.args!])
      : factory('ShardingStrategy.standard', [strategy.column, algorithm]);
  }

  private sharding(rule: ShardingModel): Props {
    const key = (model: ShardedTableModel['keyGenerateStrategy'], place: string): Props | undefined =>
      model && {
        column: model.column,
        generator: this.algorithm(model.generator, 'keyGenerator', `sharding.${place}`),
      };
    const audit = (model: ShardedTableModel['auditStrategy'], place: string): Props | undefined =>
      model && {
        auditors: model.auditors.map((auditor, index) =>
          this.algorithm(auditor, 'auditor', `sharding.${place}.auditors[${index}]`),
        ),
        allowHintDisable: unless(model.allowHintDisable, true),
      };
    return {
      tables: byName(rule.tables, ({ name, ...table }) => ({
        actualDataNodes: table.actualDataNodes,
        databaseStrategy: this.strategy(table.databaseStrategy, `tables.${name}.databaseStrategy`),
        tableStrategy: this.strategy(table.tableStrategy, `tables.${name}.tableStrategy`),
        keyGenerateStrategy: key(table.keyGenerateStrategy, `tables.${name}.keyGenerateStrategy`),
        auditStrategy: audit(table.auditStrategy, `tables.${name}.auditStrategy`),
      })),
      autoTables: byName(rule.autoTables, ({ name, ...table }) => ({
        actualDataSources: table.actualDataSources,
        shardingColumn: table.shardingColumn,
        algorithm: this.algorithm(table.algorithm, 'autoSharding', `sharding.autoTables.${name}.algorithm`),
        keyGenerateStrategy: key(table.keyGenerateStrategy, `autoTables.${name}.keyGenerateStrategy`),
        auditStrategy: audit(table.auditStrategy, `autoTables.${name}.auditStrategy`),
      })),
      bindingTables: someItems(rule.bindingTables.map(({ name, tables }) => ({ name, tables }))),
      defaultDatabaseStrategy: this.strategy(rule.defaultDatabaseStrategy, 'defaultDatabaseStrategy'),
      defaultTableStrategy: this.strategy(rule.defaultTableStrategy, 'defaultTableStrategy'),
      defaultKeyGenerateStrategy: key(rule.defaultKeyGenerateStrategy, 'defaultKeyGenerateStrategy'),
      defaultAuditStrategy: audit(rule.defaultAuditStrategy, 'defaultAuditStrategy'),
    };
  }

  private groups(): Props | undefined {
    return byName(this.database.readwriteGroups, ({ name, loadBalancer, ...group }) => {
      const balancer =
        loadBalancer &&
        this.algorithm(loadBalancer, 'loadBalancer', `readwriteSplitting.dataSourceGroups.${name}.loadBalancer`);
      return {
        writeDataSourceName: group.writeDataSourceName,
        readDataSourceNames: group.readDataSourceNames,
        loadBalancer: balancer?.name === 'LoadBalancer.roundRobin' ? undefined : balancer,
        transactionalReadQueryStrategy: unless(group.transactionalReadQueryStrategy, 'PRIMARY'),
      };
    });
  }

  private shadow({ dataSources, tables, defaultShadowAlgorithm }: ShadowModel): Props {
    return {
      dataSources: byName(dataSources, ({ name: _, ...pair }) => pair) ?? {},
      tables: byName(tables, ({ name, dataSourceNames, shadowAlgorithms }) => ({
        dataSourceNames,
        shadowAlgorithms: shadowAlgorithms.map((each, index) =>
          this.algorithm(each, 'shadow', `shadow.tables.${name}.shadowAlgorithms[${index}]`),
        ),
      })),
      defaultShadowAlgorithm:
        defaultShadowAlgorithm && this.algorithm(defaultShadowAlgorithm, 'shadow', 'shadow.defaultShadowAlgorithm'),
    };
  }
}
