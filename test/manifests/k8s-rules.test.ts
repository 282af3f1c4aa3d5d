import { k8s } from 'cdk8s-plus-27';
import { expect, test } from 'vitest';
import { SHAPES } from '../../src/findings/shapes.generated';
import { K8S_RULES } from '../../src/manifests/k8s-rules/check';
import { clusterConfig, placesOf, synth } from '../proxy/synth';

const port = k8s.IntOrString.fromNumber;
const variable = (valueFrom: object) => ({ env: [{ name: 'A', valueFrom }] });
const volume = (source: object) => ({ volumes: [{ name: 'v', ...source }] });
const sidecar = (fields: object) => ({ sidecars: [{ name: 's', image: 's', ...fields }] });
const spread = { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'ScheduleAnyway' };
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const onNodes = (...matchExpressions: object[]) => ({
  affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: [{ matchExpressions }] } } },
});

test('every rule belongs to a struct and a field that exist', () => {
  const strays = [...K8S_RULES].flatMap(([struct, { fields = {} }]) => {
    const known = SHAPES.structs[struct]?.map(({ name }) => name);
    return known ? Object.keys(fields).filter((field) => !known.includes(field)) : [struct];
  });
  expect(strays).toEqual([]);
});

test.each<[object, string]>([
  [variable({}), 'missing-value:pod.env[0].valueFrom'],
  [variable({ secretKeyRef: { key: 'k' } }), 'missing-value:pod.env[0].valueFrom.secretKeyRef.name'],
  [variable({ fieldRef: { fieldPath: 'status.podIp' } }), 'unknown-value:pod.env[0].valueFrom.fieldRef.fieldPath'],
  [volume({ emptyDir: {}, configMap: { name: 'a' } }), 'conflicting-props:pod.volumes[0]'],
  [volume({ secret: {} }), 'missing-value:pod.volumes[0].secret.secretName'],
  [volume({ configMap: { name: 'a', defaultMode: 644 } }), 'out-of-range:pod.volumes[0].configMap.defaultMode'],
  [volume({ emptyDir: { medium: 'memory' } }), 'unknown-value:pod.volumes[0].emptyDir.medium'],
  [
    volume({ emptyDir: { sizeLimit: k8s.Quantity.fromString('1GB') } }),
    'invalid-quantity:pod.volumes[0].emptyDir.sizeLimit',
  ],
  [
    volume({ ephemeral: { volumeClaimTemplate: { spec: { accessModes: ['ReadWriteOnce'] } } } }),
    'missing-value:pod.volumes[0].ephemeral.volumeClaimTemplate.spec.resources.requests.storage',
  ],
  [{ volumeMounts: [{ name: 'tmp', mountPath: '/a', subPath: '/b' }] }, 'invalid-name:pod.volumeMounts[0].subPath'],
  [{ volumeMounts: [{ name: 'tmp', mountPath: '' }] }, 'missing-value:pod.volumeMounts[0].mountPath'],
  [sidecar({ readinessProbe: { periodSeconds: 5 } }), 'missing-value:pod.sidecars[0].readinessProbe'],
  [
    sidecar({ livenessProbe: { tcpSocket: { port: port(1) }, successThreshold: 2 } }),
    'out-of-range:pod.sidecars[0].livenessProbe.successThreshold',
  ],
  [sidecar({ ports: [{ containerPort: 1, protocol: 'tcp' }] }), 'unknown-value:pod.sidecars[0].ports[0].protocol'],
  [
    sidecar({ ports: [1, 2].map((containerPort) => ({ containerPort, name: 'a' })) }),
    'duplicate-name:pod.sidecars[0].ports[1].name',
  ],
  [sidecar({ securityContext: { runAsUser: 0 } }), 'conflicting-props:pod.sidecars[0].securityContext.runAsUser'],
  [
    { initContainers: [{ name: 'i', image: 'i', readinessProbe: { exec: { command: ['true'] } } }] },
    'conflicting-props:pod.initContainers[0].readinessProbe',
  ],
  [{ securityContext: { fsGroup: -1 } }, 'out-of-range:pod.securityContext.fsGroup'],
  [
    { securityContext: { seccompProfile: { type: 'Localhost' } } },
    'missing-value:pod.securityContext.seccompProfile.localhostProfile',
  ],
  [
    { containerSecurityContext: { privileged: true, allowPrivilegeEscalation: false } },
    'conflicting-props:pod.containerSecurityContext.privileged',
  ],
  [{ tolerations: [{ key: 'a', operator: 'Exists', value: 'b' }] }, 'conflicting-props:pod.tolerations[0].value'],
  [{ tolerations: [{ key: 'a', tolerationSeconds: 0 }] }, 'conflicting-props:pod.tolerations[0].tolerationSeconds'],
  [{ topologySpreadConstraints: [spread, spread] }, 'duplicate-name:pod.topologySpreadConstraints[1]'],
  [
    { topologySpreadConstraints: [{ ...spread, minDomains: 2 }] },
    'conflicting-props:pod.topologySpreadConstraints[0].minDomains',
  ],
  [
    onNodes({ key: 'a', operator: 'In' }),
    `conflicting-props:pod.affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms[0].matchExpressions[0].operator`,
  ],
  [
    { affinity: { podAntiAffinity: { [PREFERRED]: [{ weight: 200, podAffinityTerm: { topologyKey: 'zone' } }] } } },
    `out-of-range:pod.affinity.podAntiAffinity.${PREFERRED}[0].weight`,
  ],
])('a pod that Kubernetes would not run is refused: %#', (pod, place) => {
  expect(placesOf({ pod })).toEqual([place]);
});

test.each<object>([
  variable({ fieldRef: { fieldPath: "metadata.labels['a/b']" } }),
  volume({}),
  volume({ secret: { secretName: 'a', defaultMode: 0o400, items: [{ key: 'k', path: 'a/b..c' }] } }),
  volume({ emptyDir: { medium: 'HugePages-2Mi', sizeLimit: k8s.Quantity.fromNumber(1024) } }),
  sidecar({ securityContext: { runAsUser: 0, runAsNonRoot: false }, livenessProbe: { grpc: { port: 1 } } }),
  { tolerations: [{ operator: 'Exists' }, { key: 'a', value: '', effect: 'NoExecute', tolerationSeconds: 0 }] },
  onNodes({ key: 'a', operator: 'Gt', values: ['1'] }, { key: 'b', operator: 'Exists' }),
])('good pod %# draws nothing', (pod) => {
  expect(placesOf({ pod })).toEqual([]);
});

test.each<[object, string[]]>([
  [{ to: [{ ipBlock: { cidr: '192.0.2.0/24', except: ['192.0.2.128/25'] } }] }, []],
  [{ to: [{ ipBlock: { cidr: '2001:db8::/32', except: ['2001:db8:1::/48'] } }] }, []],
  [
    { to: [{ ipBlock: { cidr: '192.0.2.0/24', except: ['198.51.100.0/25'] } }] },
    ['invalid-address:to[0].ipBlock.except[0]'],
  ],
  [
    { to: [{ ipBlock: { cidr: '192.0.2.0/24', except: ['192.0.2.0/24'] } }] },
    ['invalid-address:to[0].ipBlock.except[0]'],
  ],
  [{ ports: [{ port: port(10), endPort: 20 }] }, []],
  [{ ports: [{ port: port(10), endPort: 9 }] }, ['out-of-range:ports[0].endPort']],
  [{ ports: [{ endPort: 9 }] }, ['conflicting-props:ports[0].endPort']],
])('egress rule %#', (rule, places) => {
  const found = placesOf({ networkPolicy: { restrictEgress: true, extraEgress: [rule] } });
  const own = found.filter((place) => place.includes('extraEgress'));
  expect(own.map((place) => place.replace('networkPolicy.extraEgress[0].', ''))).toEqual(places);
});

test('a metric needs a name', () => {
  const pods = { metric: { name: '' }, target: { type: 'AverageValue', averageValue: k8s.Quantity.fromNumber(1) } };
  const autoscaling = { maxReplicas: 3, metrics: [{ type: 'Pods', pods }] };
  expect(placesOf({ config: clusterConfig, autoscaling })).toEqual([
    'missing-value:autoscaling.metrics[0].pods.metric.name',
  ]);
});

test('a mount whose path ends in a slash replaces the scratch volume there', () => {
  const { container } = synth({ pod: { ...volume({}), volumeMounts: [{ name: 'v', mountPath: '/tmp/' }] } });
  const atTmp = container.volumeMounts.filter(({ mountPath }: any) => mountPath.startsWith('/tmp'));
  expect(atTmp).toEqual([{ name: 'v', mountPath: '/tmp' }]);
});

test('a volume with no source does not keep the XA log', () => {
  const config = { ...clusterConfig, transaction: { defaultType: 'XA' } };
  const pod = { ...volume({}), volumeMounts: [{ name: 'v', mountPath: '/opt/shardingsphere-proxy/logs' }] };
  expect(placesOf({ config, pod })).toContain('xa-log-ephemeral:config.transaction.defaultType');
});
