export { Credential, type PlainTextCredentialOptions, type SecretCredentialOptions } from './credential';
export { type ClusterModeOptions, ConfigOwner, Mode, type StandaloneModeOptions } from './mode';
export { type EtcdRegistryOptions, Registry, type ZooKeeperRegistryOptions } from './registry';
