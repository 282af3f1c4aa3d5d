import { App, Chart, Duration, JsonPatch, Size } from 'cdk8s';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { Credential, Mode, ShardingSphereProxy, ZooKeeper, ZooKeeperAccessMode } from '../../src';
import { clusterConfig } from '../proxy/synth';

function synth(props: any = {}, add?: (zookeeper: ZooKeeper, chart: Chart) => void) {
  const app = new App();
  const chart = new Chart(app, 'chart', { labels: { team: 'data' } });
  const zookeeper = new ZooKeeper(chart, 'ZooKeeper', { name: 'zk', namespace: 'shop', ...props });
  add?.(zookeeper, chart);
  const objects: any[] = parseAllDocuments(app.synthYaml(), { version: '1.1' }).map((document) => document.toJS());
  const find = (kind: string) => objects.find((object) => object.kind === kind);
  const { spec } = find('StatefulSet');
  return { zookeeper, objects, find, spec, pod: spec.template.spec, zooCfg: find('ConfigMap').data['zoo.cfg'] };
}

function addProxy(zookeeper: ZooKeeper, chart: Chart, name: string, namespace?: string) {
  const config = { ...clusterConfig, mode: Mode.cluster({ registry: zookeeper.registry }) };
  return new ShardingSphereProxy(chart, `${name}-${namespace}`, { name, namespace, version: '5.5.2', config });
}

function placesOf(props: any) {
  let findings: ZooKeeper['findings'];
  try {
    findings = synth(props).zookeeper.findings;
  } catch (error: any) {
    findings = error.findings;
  }
  return findings.map(({ code, path }) => `${code}:${path}`);
}

test('is three members that start in parallel, each with a claim, under a budget of one', () => {
  const { zookeeper, spec, pod, find, zooCfg } = synth();
  expect(zookeeper.findings).toEqual([]);
  expect(spec).toMatchObject({ replicas: 3, podManagementPolicy: 'Parallel', serviceName: 'zk-headless' });
  expect(spec.volumeClaimTemplates[0].metadata).toEqual({ name: 'data' });
  expect(spec.volumeClaimTemplates[0].spec).toEqual({
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '8Gi' } },
  });
  expect(pod.containers[0].image).toBe('zookeeper:3.9.4');
  expect(pod.securityContext).toMatchObject({ runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000 });
  expect(pod.topologySpreadConstraints).toHaveLength(2);
  expect(find('PodDisruptionBudget').spec.maxUnavailable).toBe(1);
  expect(zooCfg).toContain('autopurge.purgeInterval=1\n');
  expect(zooCfg).toContain('server.3=zk-2.zk-headless.shop.svc:2888:3888\n');
  expect(zookeeper.registry.addresses).toEqual([0, 1, 2].map((n) => `zk-${n}.zk-headless.shop.svc:2181`));
});

test('takes its storage, image, memory and purge settings', () => {
  const { spec, pod, zooCfg } = synth({
    persistence: {
      storageClass: '',
      size: Size.mebibytes(1536),
      accessModes: [ZooKeeperAccessMode.READ_WRITE_ONCE_POD],
    },
    image: { repository: 'images.example.com/zookeeper', tag: '3.8.4' },
    imagePullSecrets: ['images'],
    resources: { limits: { memory: '2Gi' } },
    autopurge: { interval: Duration.days(1), snapshots: 5 },
  });
  expect(spec.volumeClaimTemplates[0].spec).toEqual({
    storageClassName: '',
    accessModes: ['ReadWriteOncePod'],
    resources: { requests: { storage: '1536Mi' } },
  });
  expect(pod.containers[0].image).toBe('images.example.com/zookeeper:3.8.4');
  expect(pod.imagePullSecrets).toEqual([{ name: 'images' }]);
  expect(pod.containers[0].env).toContainEqual({ name: 'ZK_SERVER_HEAP', value: '1024' });
  expect(zooCfg).toContain('autopurge.purgeInterval=24\nautopurge.snapRetainCount=5\n');
});

test('rolls its members when a setting changes, and keeps a patch', () => {
  const filesOf = (props: any) => synth(props).pod.volumes.find(({ name }: any) => name === 'files').configMap.name;
  expect(filesOf({})).toBe(synth().find('ConfigMap').metadata.name);
  expect(filesOf({ replicas: 5 })).not.toBe(filesOf({}));
  const patch = JsonPatch.add('/spec/minReadySeconds', 10);
  expect(synth({}, ({ statefulSet }) => statefulSet.addJsonPatch(patch)).spec.minReadySeconds).toBe(10);
});

test('has no budget for a single member, which would block every drain', () => {
  expect(synth({ replicas: 1 }).find('PodDisruptionBudget')).toBeUndefined();
});

describe('the NetworkPolicy', () => {
  const clientRule = (...args: Parameters<typeof synth>) => synth(...args).find('NetworkPolicy').spec.ingress[1];

  test('admits only the members while no proxy uses it', () => {
    const { find, zookeeper } = synth();
    const { ingress, policyTypes } = find('NetworkPolicy').spec;
    expect(policyTypes).toEqual(['Ingress']);
    expect(ingress.map(({ from }: any) => from)).toEqual([
      [{ podSelector: { matchLabels: zookeeper.selectorLabels } }],
    ]);
  });

  test('admits each proxy that uses it, and those allowed, to the client port alone', () => {
    const allowFrom = [{ ipBlock: { cidr: '192.0.2.0/24' } }];
    const rule = clientRule({ networkPolicy: { allowFrom } }, (zookeeper, chart) => {
      addProxy(zookeeper, chart, 'near', 'shop');
      addProxy(zookeeper, new Chart(chart.node.root, 'other'), 'far', 'billing');
    });
    expect(rule).toEqual({
      ports: [{ port: 2181, protocol: 'TCP' }],
      from: [
        { podSelector: { matchLabels: { apps: 'near' } } },
        {
          podSelector: { matchLabels: { apps: 'far' } },
          namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'billing' } },
        },
        ...allowFrom,
      ],
    });
  });

  test('draws a warning for a proxy whose namespace it cannot know', () => {
    expect.assertions(1);
    synth({}, (zookeeper, chart) => {
      expect(addProxy(zookeeper, chart, 'shop').findings.map(({ code }) => code)).toEqual([
        'zookeeper-namespace-unknown',
      ]);
    });
  });
});

test.each<[any, string[]]>([
  [{ replicas: 4 }, ['zookeeper-even-size:replicas']],
  [{ replicas: 0 }, ['out-of-range:replicas']],
  [{ replicas: 2.5 }, ['out-of-range:replicas']],
  [{ replicaCount: 3 }, ['unknown-key:replicaCount']],
  [{ name: 'z'.repeat(53) }, ['invalid-name:name']],
  [{ persistence: { enabled: false } }, ['zookeeper-no-persistence:persistence.enabled']],
  [{ persistence: { enabled: false }, acceptRisks: ['zookeeper-no-persistence'] }, []],
  [{ persistence: { size: '8Gi' } }, ['wrong-type:persistence.size']],
  [{ persistence: { size: Size.gibibytes(0) } }, ['out-of-range:persistence.size']],
  [{ persistence: { storageClass: 'Fast SSD' } }, ['invalid-name:persistence.storageClass']],
  [{ persistence: { accessModes: [] } }, ['missing-value:persistence.accessModes']],
  [{ persistence: { accessModes: ['ReadOnlyMany'] } }, ['unknown-value:persistence.accessModes[0]']],
  [
    { persistence: { accessModes: ['ReadWriteOnce', 'ReadWriteOncePod'] } },
    ['conflicting-props:persistence.accessModes'],
  ],
  [{ autopurge: { interval: Duration.minutes(30) } }, ['out-of-range:autopurge.interval']],
  [{ autopurge: { snapshots: 2 } }, ['out-of-range:autopurge.snapshots']],
  [{ sessionTimeout: Duration.seconds(1) }, ['out-of-range:sessionTimeout']],
  [{ resources: { limits: { memory: '64Mi' } } }, ['low-memory:resources.limits.memory']],
  [{ disruptionBudget: { maxUnavailable: '2' } }, ['zookeeper-budget-loses-quorum:disruptionBudget']],
  [{ replicas: 5, disruptionBudget: { minAvailable: '3' } }, []],
  [{ networkPolicy: { enabled: false } }, ['registry-without-digest:networkPolicy.enabled']],
  [{ networkPolicy: { enabled: false }, digest: Credential.fromSecret('zk', 'digest') }, []],
  [{ networkPolicy: { allowFrom: [{}] } }, ['conflicting-props:networkPolicy.allowFrom[0]']],
  [{ pod: { volumes: [{ name: 'data', emptyDir: {} }] } }, ['duplicate-name:pod.volumes[0].name']],
])('%j gives %j', (props, expected) => {
  expect(placesOf(props)).toEqual(expected);
});
