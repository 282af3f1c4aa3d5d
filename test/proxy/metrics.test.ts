import { Duration } from 'cdk8s';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Jar, ProbeHandler } from '../../src';
import { clusterConfig, placesOf, synth, users } from './synth';

const AGENT = ['shardingsphere-agent.jar', 'plugins/shardingsphere-agent-metrics-prometheus-5.2.0.jar'].map((path) =>
  Jar.fromImage('agent:1', `/${path}`),
);
const alertsOf = (props) => synth({ metrics: { alerts: {} }, ...props }).find('PrometheusRule').spec.groups[0].rules;

test('metrics adds the agent and its port, and nothing that was not turned on', () => {
  const { container, files, objects, service } = synth({ metrics: { port: 9100 } });
  expect(container.ports[1]).toEqual({ name: 'metrics', containerPort: 9100, protocol: 'TCP' });
  expect(container.args).toContain('-javaagent:/tmp/agent/agent.jar');
  expect(parse(files['agent.conf']).plugins.metrics.Prometheus).toEqual({
    host: '0.0.0.0',
    port: 9100,
    props: { 'jvm-information-collector-enabled': 'true' },
  });
  expect([objects.length, service.spec.ports.length]).toEqual([3, 1]);
  expect(JSON.stringify(synth().objects)).not.toContain('agent');
});

test('an old release takes the agent from jars, with its own config and series', () => {
  const { files, pod } = synth({ version: '5.2.0', metrics: {}, jars: AGENT });
  expect(parse(files['agent.conf']).plugins.Prometheus.props).toEqual({ JVM_INFORMATION_COLLECTOR_ENABLED: 'true' });
  expect(pod.initContainers.slice(1).map(({ command }) => command.at(-1).split('.').at(-1))).toEqual([
    'agent',
    'plugin',
  ]);
  expect(JSON.stringify(alertsOf({ version: '5.2.0', jars: AGENT }))).toMatch(
    /proxy_execute_error_total.*proxy_info\{.*\} == 2/,
  );
});

test('the monitor finds the pods, and the dashboard is safe from Flux', () => {
  const metrics = {
    podMonitor: { interval: Duration.minutes(1), labels: { release: 'kps' } },
    dashboard: { namespace: 'grafana' },
  };
  const { find, objects } = synth({ namespace: 'db', metrics });
  expect(find('PodMonitor')).toMatchObject({
    metadata: { namespace: 'db', labels: { release: 'kps' } },
    spec: { selector: { matchLabels: { apps: 'shop' } }, podMetricsEndpoints: [{ port: 'metrics', interval: '60s' }] },
  });
  expect(objects.at(-1).metadata).toEqual({
    name: 'db.shop-dashboard',
    namespace: 'grafana',
    labels: { grafana_dashboard: '1' },
    annotations: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' },
  });
});

test('an alert that would fire for ever is left out', () => {
  const names = (props) => alertsOf(props).map(({ alert }) => alert.replace('ShardingSphereProxy', ''));
  expect(names({ config: clusterConfig, autoscaling: { maxReplicas: 3 } })).toHaveLength(6);
  expect(names({ config: clusterConfig, autoscaling: { maxReplicas: 2 } })).not.toContain('AutoscalerAtMaximum');
  expect(names({ replicas: 0 })).toEqual(['HighErrorRate', 'HighLatency', 'CircuitBreak', 'HeapPressure']);
});

test.each([4, 46, 47, 57, 58, 63])('the queries find the pods of a name of %i characters', (length) => {
  const name = 'a'.repeat(length);
  const [, pattern] = /pod=~"(.*?)"/.exec(alertsOf({ name })[0].expr)!;
  expect(`${`${name}-5d9c7b6f4d-`.slice(0, 58)}x2x4z`).toMatch(new RegExp(`^${pattern}$`));
});

test.each<[object, string]>([
  [{ version: '5.3.1', metrics: {} }, 'metrics-agent-missing:metrics'],
  [{ metrics: {}, jars: [AGENT[0]] }, 'metrics-agent-missing:metrics'],
  [
    { metrics: { port: 3307 }, startupProbe: { handler: ProbeHandler.exec(['true']) } },
    'conflicting-props:metrics.port',
  ],
  [{ metrics: {}, startupProbe: { handler: ProbeHandler.http('/metrics') } }, 'probe-cannot-pass:startupProbe.handler'],
  [
    { metrics: {}, config: { users, props: { 'agent-plugins-enabled': 'false' } } },
    'conflicting-props:config.props.agent-plugins-enabled',
  ],
  [{ metrics: { alerts: { latency: Duration.seconds(5) } } }, 'out-of-range:metrics.alerts.latency'],
  [{ metrics: { alerts: { alertLabels: { 'a-b': 'c' } } } }, 'invalid-label:metrics.alerts.alertLabels.a-b'],
  [
    { metrics: { alerts: {}, podMonitor: { interval: Duration.minutes(5) } } },
    'out-of-range:metrics.podMonitor.interval',
  ],
])('mistake %# draws its one finding', (props, place) => {
  expect(placesOf(props)).toEqual([place]);
});
