import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { blocksOf } from '../../doc-blocks';
import { synthExample } from '../../examples';
import { ControlPlane } from '../rig/control-plane';
import { scratchFolder } from '../rig/daemon';
import { until } from '../rig/wait';

const NS = 'shop';
const [releaseFromOperator, releaseFromHelm, replace] = blocksOf('docs/takeover.md', 'sh');

let plane: ControlPlane;
let folder: string;
beforeEach(async () => {
  folder = scratchFolder('takeover');
  plane = await ControlPlane.start();
  await plane.createNamespace(NS, 'privileged');
});
afterEach(async () => {
  await plane?.stop();
  rmSync(folder, { recursive: true });
});

const create = async (manager: string, object: object) =>
  JSON.parse(
    await plane.kubectl(
      ['create', '-n', NS, `--field-manager=${manager}`, '-o', 'json', '-f', '-'],
      JSON.stringify(object),
    ),
  );

function oldDeployment(metadata: object, labels: object, replicas: number, container: object) {
  const lib = { name: 'mysql-connect-jar', mountPath: '/opt/shardingsphere-proxy/ext-lib' };
  const conf = { name: 'config', mountPath: '/opt/shardingsphere-proxy/conf' };
  const spec = {
    initContainers: [{ name: 'download-mysql-jar', image: 'busybox:1.36', volumeMounts: [lib] }],
    containers: [
      {
        image: 'apache/shardingsphere-proxy:old',
        env: [{ name: 'PORT', value: '3307' }],
        volumeMounts: [conf, lib],
        ...container,
      },
    ],
    volumes: [
      { name: conf.name, configMap: { name: 'shop-configuration' } },
      { name: lib.name, emptyDir: {} },
    ],
  };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata,
    spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}

const oldService = (metadata: object, selector: object, portName: string) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata,
  spec: { selector, ports: [{ name: portName, port: 3307, targetPort: 3307 }] },
});

async function installOperator() {
  const group = 'shardingsphere.apache.org';
  await create('helm', {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `shardingsphereproxies.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'ShardingSphereProxy', plural: 'shardingsphereproxies' },
      versions: [{ name: 'v1alpha1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
    },
  });
  await plane.kubectl(['wait', '--for=condition=Established', '--timeout=120s', 'crd', '--all']);
  await plane.kubectl(['create', 'deployment', 'operator', '--image=operator', '-n', 'default']);
  const owner = await create('kubectl', {
    apiVersion: `${group}/v1alpha1`,
    kind: 'ShardingSphereProxy',
    metadata: { name: 'shop' },
  });
  const ownerReferences = [
    { apiVersion: owner.apiVersion, kind: owner.kind, name: 'shop', uid: owner.metadata.uid, controller: true },
  ];
  const [metadata, labels] = [{ name: 'shop', ownerReferences }, { apps: 'shop' }];
  await create('manager', oldDeployment(metadata, labels, 2, { name: 'proxy', ports: [{ containerPort: 3307 }] }));
  await create('manager', oldService(metadata, labels, 'proxy-port'));
}

const HELM_NAME = 'shop-apache-shardingsphere-proxy';

async function installChart() {
  const labels = { app: HELM_NAME };
  const metadata = { name: HELM_NAME, labels, annotations: { 'meta.helm.sh/release-name': 'shop' } };
  await create(
    'helm',
    oldDeployment(metadata, labels, 3, {
      name: 'shardingsphere-proxy',
      ports: [{ name: 'start-port', containerPort: 3307 }],
    }),
  );
  await create('helm', oldService(metadata, labels, 'tcp'));
  await create('helm', {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'sh.helm.release.v1.shop.v1', labels: { owner: 'helm', name: 'shop' } },
  });
}

/** Plays the kubelet until every pod is of the newest template. */
async function finishRollout(name: string) {
  await until('the rollout', async () => {
    for (const pod of await plane.pods(NS, '--field-selector=status.phase=Pending')) await plane.markReady(pod);
    const { metadata, spec, status } = await plane.get(NS, 'deployment', name);
    const counts = [status.replicas, status.updatedReplicas, status.availableReplicas];
    return status.observedGeneration === metadata.generation && counts.every((count) => count === spec.replicas);
  });
}

const readyIn = (slice) => (slice.endpoints ?? []).filter(({ conditions }) => conditions.ready).length;

test.each([
  { example: 'takeover-operator', name: 'shop', install: installOperator, release: releaseFromOperator, replicas: 2 },
  { example: 'takeover-helm', name: HELM_NAME, install: installChart, release: releaseFromHelm, replicas: 3 },
])(
  'the runbook with $example keeps the address, and every ready endpoint',
  async ({ example, name, install, release, replicas }) => {
    await install();
    await finishRollout(name);
    const slices = await until('the endpoints', async () => {
      const list = JSON.parse(
        await plane.kubectl(['get', '--raw', `/apis/discovery.k8s.io/v1/namespaces/${NS}/endpointslices`]),
      );
      return readyIn(list.items[0] ?? {}) === replicas && list;
    });
    const before = await plane.get(NS, 'service', name);

    const yaml = await synthExample(example);
    mkdirSync(join(folder, 'dist'));
    writeFileSync(join(folder, 'dist/proxy.k8s.yaml'), yaml);
    const names = { NS, NAME: name, RELEASE: 'shop', OPERATOR: 'operator', OPERATOR_NS: 'default' };
    await plane.shell(release + replace, names, folder);
    await finishRollout(name);

    const after = await plane.get(NS, 'service', name);
    expect([after.metadata.uid, after.spec.clusterIP]).toEqual([before.metadata.uid, before.spec.clusterIP]);
    // Every state that the endpoints have had since before the takeover.
    const watch = `watch=1&resourceVersion=${slices.metadata.resourceVersion}&timeoutSeconds=3`;
    const history = await plane.kubectl([
      'get',
      '--raw',
      `/apis/discovery.k8s.io/v1/namespaces/${NS}/endpointslices?${watch}`,
    ]);
    const events = history
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.length).toBeGreaterThanOrEqual(replicas);
    for (const { type, object } of events) {
      expect([type, object.ports]).toMatchObject(['MODIFIED', slices.items[0].ports]);
      expect(readyIn(object)).toBeGreaterThanOrEqual(replicas);
    }

    // Nothing of the old pod is left, and the GitOps tool's first apply meets no conflict and rolls nothing.
    const deployment = await plane.get(NS, 'deployment', name);
    expect(JSON.stringify(deployment.spec)).not.toMatch(/download-mysql-jar|shop-configuration/);
    expect(deployment.metadata.ownerReferences).toBeUndefined();
    await plane.apply(NS, yaml);
    expect((await plane.get(NS, 'deployment', name)).spec).toEqual(deployment.spec);
    expect((await plane.get(NS, 'secrets')).items).toEqual([]);
  },
);
