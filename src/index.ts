export * from './config';
export { FindingSeverity, type ProxyFinding } from './findings/finding';
