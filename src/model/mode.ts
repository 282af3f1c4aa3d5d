import type { Secret } from './secret';

export interface ZooKeeperRegistryModel {
  readonly kind: 'zookeeper';
  /** Each is `host:port`. */
  readonly servers: readonly string[];
  readonly digest?: Secret;
  readonly retryIntervalMilliseconds: number;
  readonly maxRetries: number;
  readonly timeToLiveSeconds: number;
  readonly operationTimeoutMilliseconds: number;
  /** The pods of the `ZooKeeper` construct, when the registry is one. */
  readonly bundled?: { readonly namespace?: string; readonly selectorLabels: Readonly<Record<string, string>> };
}

export interface EtcdRegistryModel {
  readonly kind: 'etcd';
  /** Each is a URL. */
  readonly endpoints: readonly string[];
  readonly timeToLiveSeconds: number;
  readonly connectionTimeoutSeconds: number;
}

export type RegistryModel = ZooKeeperRegistryModel | EtcdRegistryModel;

export interface ClusterModeModel {
  readonly kind: 'cluster';
  readonly registry: RegistryModel;
  readonly namespace: string;
  readonly owner: 'git' | 'registry';
}

export type ModeModel = { readonly kind: 'standalone' } | ClusterModeModel;
