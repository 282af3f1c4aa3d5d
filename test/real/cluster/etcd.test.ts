import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ConfigOwner, Registry } from '../../../src';
import { etcdJars } from '../../../src/releases/etcd';
import { type Release, within } from '../../../src/releases/release';
import { REUSES_WORKER_IDS } from '../../../src/releases/worker-ids';
import { freePort, scratchFolder, startDaemon } from '../rig/daemon';
import { program } from '../rig/install';
import { PROXY_VERSION } from '../rig/proxy-home';
import { connectMySql, runOn } from '../rig/sql';
import { succeeds } from '../rig/wait';
import { connectKernel, kernelImage } from './kernel-image';
import { expectDistinct, Shop } from './shop';
import { Site } from './site';

/** The 5.1.0 proxy needs no jars for etcd. This kernel does, and Maven has its etcd module. */
const KERNELS = ['5.3.0'].filter((version) => version !== PROXY_VERSION);

let site: Site;
let stopEtcd: () => Promise<void>;
beforeAll(async () => {
  const images = KERNELS.map((version) => [`apache/shardingsphere-proxy:${version}`, kernelImage(version, 'etcd')]);
  const jars = [PROXY_VERSION, ...KERNELS].flatMap((version) => etcdJars(version as Release));
  site = await Site.start({ images: Object.fromEntries(images), jars: jars.map((jar) => jar.coordinates) });

  const folder = scratchFolder('etcd');
  const [port, peerPort] = [await freePort(), await freePort()];
  const [client, peer] = [port, peerPort].map((each) => `http://127.0.0.1:${each}`);
  const command = [
    program('etcd'),
    `--data-dir=${join(folder, 'data')}`,
    ...[`--listen-client-urls=${client}`, `--advertise-client-urls=${client}`],
    ...[`--listen-peer-urls=${peer}`, `--initial-advertise-peer-urls=${peer}`, `--initial-cluster=default=${peer}`],
  ];
  stopEtcd = await startDaemon(command, folder, () => succeeds(fetch(`${client}/health`)));
  await site.cluster.expose('etcd', 2379, port);
});
afterAll(async () => {
  await site?.stop();
  await stopEtcd?.();
});

test.each([PROXY_VERSION, ...KERNELS])('two pods of %s share their config through etcd', async (version) => {
  const mode = { registry: Registry.etcd({ endpoints: ['http://etcd:2379'] }), owner: ConfigOwner.REGISTRY };
  const shop = await Shop.open(site, { version, mode }, version === PROXY_VERSION ? connectMySql : connectKernel);
  await shop.scaleUp();
  // The second pod's files say otherwise, so its answer can come only from etcd.
  await shop.apply({ shardOf: '(user_id + 1) % 2' });
  const [second] = await shop.scaleUp();
  await runOn(shop.connect(second), 'INSERT INTO orders (order_id, user_id) VALUES (7, 0)');
  expect(await site.database.query('SELECT order_id FROM shop_0.orders')).toEqual([{ order_id: '7' }]);

  if (within(version as Release, REUSES_WORKER_IDS)) expectDistinct(await shop.workerIds());
  else await expect(shop.workerIds(), 'the reason for the risk at synth').rejects.toThrow();
});
