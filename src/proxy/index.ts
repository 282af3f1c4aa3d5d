export type { ProxyAutoscaling } from './autoscaling';
export { TrustedCertificates, type TrustedCertificatesOptions } from './certificates';
export { ExistingConfig, type ExistingConfigOptions } from './existing-config';
export { Jar, type PinnedJarOptions, type UrlJarOptions } from './jar';
export type { ProxyDownloadImages } from './jars-part';
export type { ProxyJvm } from './jvm';
export { type ProxyLogging, ProxyLogLevel } from './logging';
export type { ProxyMavenRepository } from './maven-repository';
export type { ProxyAlerts, ProxyDashboard, ProxyMetrics, ProxyPodMonitor } from './metrics/options';
export type { ProxyNetworkPolicy } from './network/options';
export { type InImageMySqlDriverOptions, type JarMySqlDriverOptions, MySqlDriver } from './mysql-driver';
export {
  type ExecProbeHandlerOptions,
  type GrpcProbeHandlerOptions,
  type HttpProbeHandlerOptions,
  ProbeHandler,
  type TcpProbeHandlerOptions,
} from './probe-handler';
export type { ProxyProbe } from './probes';
export type { ShardingSphereProxyProps } from './props';
export { type RecreateRolloutOptions, type RollingRolloutOptions, Rollout } from './rollout';
export { type ProxyServiceOptions, ProxyServiceType, ProxyTrafficPolicy } from './service';
export {
  type ProxyConnectionBudget,
  type ProxyEndpoint,
  type ProxyJdbcUrlOptions,
  ShardingSphereProxy,
} from './shardingsphere-proxy';
export type { ProxyShutdown } from './shutdown';
