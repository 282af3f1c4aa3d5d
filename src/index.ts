export * from './config';
export { FindingSeverity, type ProxyFinding } from './findings/finding';
export * from './manifests';
export * from './proxy';
export * from './zookeeper';
