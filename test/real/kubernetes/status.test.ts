import { afterAll, beforeAll, expect, test } from 'vitest';
import { call } from '../../cli/call';
import { clusterConfig, synth } from '../../proxy/synth';
import { ControlPlane } from '../rig/control-plane';
import { until } from '../rig/wait';

let plane: ControlPlane;
beforeAll(async () => void (plane = await ControlPlane.start()));
afterAll(() => plane?.stop());

const status = (namespace: string, ...flags: string[]) =>
  call(['status', 'shop', '-n', namespace, ...flags], plane.env);

async function statusOf(namespace: string) {
  const { code, stdout } = await status(namespace, '--json');
  const json = JSON.parse(stdout);
  return { code, ...json, holding: json.conditions.filter((each) => each.status === 'True').map(({ type }) => type) };
}

async function deploy(namespace: string, props: object = {}, count = 1) {
  await plane.createNamespace(namespace);
  await plane.apply(namespace, synth(props).yaml);
  await until('the pods', async () => (await plane.pods(namespace)).length === count);
  return plane.pods(namespace);
}

const container = (name: string, fields: object) => [
  { name, image: 'proxy:1', imageID: '', ready: false, restartCount: 3, ...fields },
];
const backingOff = (terminated: object) => ({
  state: { waiting: { reason: 'CrashLoopBackOff' } },
  lastState: { terminated },
});
const INITIALIZED = [{ type: 'Initialized', status: 'True' }];

test('a pod goes from Deployed to Ready, and stops counting when it is told to stop', async () => {
  const [pod] = await deploy('life');
  await plane.kubectl(['create', 'secret', 'generic', 'shop-proxy', '-n', 'life']);
  expect(await statusOf('life')).toMatchObject({
    code: 1,
    phase: 'NotReady',
    readyNodes: 0,
    holding: ['Deployed'],
    problems: [],
  });

  await plane.report(pod, { conditions: INITIALIZED });
  expect((await statusOf('life')).holding).toEqual(['Deployed', 'Initialized']);
  await plane.report(pod, { phase: 'Running' });
  expect(await statusOf('life')).toMatchObject({ code: 1, holding: ['Deployed', 'Initialized', 'Started'] });
  await plane.markReady(pod);
  expect(await statusOf('life')).toMatchObject({
    code: 0,
    phase: 'Ready',
    readyNodes: 1,
    holding: ['Deployed', 'Initialized', 'Started', 'Ready'],
  });

  await plane.kubectl(['delete', 'pod', pod.metadata.name, '-n', 'life', '--wait=false']);
  expect(await statusOf('life')).toMatchObject({ code: 1, phase: 'NotReady', readyNodes: 0 });
});

test.each([
  ['Unknown', 'Unknown'],
  ['Succeeded', 'Succeed'],
  ['Failed', 'Failed'],
])('a pod in phase %s gives the condition %s', async (phase, condition) => {
  const namespace = phase.toLowerCase();
  const [pod] = await deploy(namespace);
  await plane.report(pod, { phase });
  expect(await statusOf(namespace)).toMatchObject({ phase: 'NotReady', holding: expect.arrayContaining([condition]) });
});

test('no replicas is NotReady, and there is nothing to wait for', async () => {
  await deploy('zero', { replicas: 0 }, 0);
  expect((await statusOf('zero')).conditions).toContainEqual(
    expect.objectContaining({ type: 'Ready', reason: 'ScaledToZero' }),
  );
  const waited = await status('zero', '--wait');
  expect([waited.code, waited.stderr.includes('Timed out')]).toEqual([1, false]);
});

const CRASH =
  'Exception in thread "main" java.lang.RuntimeException: no pool\n\tat a.B\nCaused by: java.sql.SQLException: Access denied\n\tat c.D\n';

test.each<[string, object, RegExp]>([
  ['MissingSecret', {}, /no Secret "shop-proxy"/],
  [
    'ImagePull',
    { containerStatuses: container('proxy', { state: { waiting: { reason: 'ImagePullBackOff' } } }) },
    /proxy:1 cannot be pulled/,
  ],
  [
    'DownloadFailed',
    {
      initContainerStatuses: container(
        'fetch-maven-jars',
        backingOff({ exitCode: 1, message: 'curl: (22)\ncdk8s-shardingsphere: could not download x.' }),
      ),
    },
    /: could not download x\.$/,
  ],
  [
    'OOMKilled',
    { phase: 'Running', containerStatuses: container('proxy', backingOff({ exitCode: 137, reason: 'OOMKilled' })) },
    /resources\.limits\.memory/,
  ],
  [
    'CrashLoop',
    { phase: 'Running', containerStatuses: container('proxy', backingOff({ exitCode: 1, message: CRASH })) },
    /exited with 1 \(restarts: 3\): Caused by: java.sql.SQLException: Access denied$/,
  ],
  [
    'Unschedulable',
    { conditions: [{ type: 'PodScheduled', status: 'False', message: 'Insufficient memory' }] },
    /Insufficient memory/,
  ],
])('a stuck pod is explained: %s', async (reason, podStatus, message) => {
  const namespace = reason.toLowerCase();
  const [pod] = await deploy(namespace);
  // With no node, a request for the log is answered by the API server alone.
  await plane.patchStatus(pod, podStatus);
  expect(await statusOf(namespace)).toMatchObject({
    code: 1,
    holding: expect.arrayContaining(['Failed']),
    problems: [{ pod: pod.metadata.name, reason, message: expect.stringMatching(message) }],
  });
});

test("a missing key is taken from the kubelet's event", async () => {
  const [{ metadata }] = await deploy('key');
  await plane.kubectl(['create', 'secret', 'generic', 'shop-proxy', '-n', 'key']);
  const message = 'MountVolume.SetUp failed for volume "secrets" : references non-existent secret key: app';
  const involvedObject = { kind: 'Pod', name: metadata.name, namespace: 'key' };
  await plane.apply('key', {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: 'e' },
    involvedObject,
    reason: 'FailedMount',
    message,
  });
  expect((await statusOf('key')).problems).toMatchObject([{ reason: 'MissingSecret', message }]);
});

test('pods that Pod Security refuses are explained', async () => {
  await plane.createNamespace('refused');
  const { yaml } = synth({ pod: { containerSecurityContext: { allowPrivilegeEscalation: true } } });
  await plane.kubectl(['apply', '-n', 'refused', '-f', '-'], yaml);
  const problem = await until('the refusal', async () => (await statusOf('refused')).problems[0]);
  expect(problem).toMatchObject({ reason: 'FailedCreate', message: expect.stringContaining('violates PodSecurity') });
});

test('--wait follows a rollout to its end, or times out while old pods serve', async () => {
  for (const pod of await deploy('roll', { config: clusterConfig }, 2)) await plane.markReady(pod);
  expect((await status('roll', '--wait')).code).toBe(0);

  await plane.apply('roll', synth({ config: clusterConfig, port: 3308, service: { port: 3307 } }).yaml);
  await until('the surge', async () => (await statusOf('roll')).rollout.updated === 1);
  expect(await status('roll', '--wait', '--timeout', '1s')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Ready: 2 of 2 pods ready; rollout: 1 of 2 updated, 2 old'),
    stderr: expect.stringContaining('Timed out'),
  });

  let ended: Awaited<ReturnType<typeof status>> | undefined;
  void status('roll', '--wait').then((result) => (ended = result));
  await until('the rollout', async () => {
    for (const pod of await plane.pods('roll', '--field-selector=status.phase=Pending')) await plane.markReady(pod);
    return ended;
  });
  expect(ended).toMatchObject({ code: 0, stdout: expect.stringContaining('rollout complete') });
});

test('no such Deployment, and no access, exit with 2 and say what to do', async () => {
  expect(await status('default')).toMatchObject({ code: 2, stderr: expect.stringMatching(/"shop" not found\n.*-n/) });
  expect(await status('life', '--kubeconfig', plane.kubeconfig('nobody'))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Forbidden[^]*You need/),
  });
});
