import { type Release, type Span, within } from './release';

/** The releases whose image has the agent. */
export const AGENT_IN_IMAGE: Span = { from: '5.3.2' };

/** The agent's series that the alerts and the dashboard use. */
export interface AgentSeries {
  /** A gauge that every scrape has, from the first. */
  readonly state: string;
  /** The value of `state` while the pod refuses SQL. */
  readonly circuitBreak: number;
  readonly connections: string;
  readonly requests: string;
  readonly errors: string;
  /** By `type`. `routed_sql_total` has the same labels, but counts a statement several times. */
  readonly statements?: string;
  /** By `type`. */
  readonly transactions?: string;
}

export const LATENCY_BUCKETS = 'proxy_execute_latency_millis_bucket';
export const LARGEST_BUCKET_MILLISECONDS = 4096;

export function agentSeries(release: Release): AgentSeries {
  return within(release, { from: '5.3.2' })
    ? {
        state: 'proxy_state',
        circuitBreak: 1,
        connections: 'proxy_current_connections',
        requests: 'proxy_requests_total',
        errors: 'proxy_execute_errors_total',
        statements: 'parsed_sql_total',
        transactions: 'proxy_transactions_total',
      }
    : {
        state: 'proxy_info',
        circuitBreak: 2,
        connections: 'proxy_connection_total',
        requests: 'proxy_request_total',
        errors: 'proxy_execute_error_total',
      };
}

/** agent.yaml. The agent reads its prop only if that is a quoted string. */
export function agentConfig(release: Release, port: number): string {
  const plugin = (prop: string): string[] => [
    'Prometheus:',
    '  host: "0.0.0.0"',
    `  port: ${port}`,
    '  props:',
    `    ${prop}: "true"`,
  ];
  const lines = within(release, { from: '5.2.1' })
    ? ['plugins:', '  metrics:', ...plugin('jvm-information-collector-enabled').map((line) => `    ${line}`)]
    : [
        'applicationName: shardingsphere',
        'plugins:',
        ...plugin('JVM_INFORMATION_COLLECTOR_ENABLED').map((line) => `  ${line}`),
      ];
  return `${lines.join('\n')}\n`;
}
