import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ConfigOwner, Credential, Registry } from '../../../src';
import { runOn } from '../rig/sql';
import { decisionOf, expectDistinct, Shop } from './shop';
import { NAMESPACE, Site } from './site';

/** Ten minutes would be too long for a test. */
const SHORT_GRACE = { jvm: { options: ['-Dcdk8s.shardingsphere.graceSeconds=15'] } };

describe('on a ZooKeeper of one member', () => {
  let site: Site;
  beforeAll(async () => {
    const persistence = { enabled: false };
    site = await Site.start({ zooKeeper: { replicas: 1, persistence, acceptRisks: ['zookeeper-no-persistence'] } });
  });
  afterAll(() => site?.stop());

  test('a proxy that starts before its registry waits for it, whoever owns the config', async () => {
    const shop = await Shop.open(site);
    const git = shop.startPod();
    await shop.apply({ mode: { owner: ConfigOwner.REGISTRY, namespace: 'early' } });
    const registry = shop.startPod();
    await git.logged(/launcher: waiting for ZooKeeper/);
    await registry.logged(/Unable to resolve address|UnknownHost|UnresolvedAddress|Unable to canonicalize/);
    await site.startZooKeeper();
    await Promise.all([git.ready(), registry.ready()]);
    expectDistinct(await shop.workerIds());
  });

  test('an edit does nothing while the registry owns the config, and applies once Git does', async () => {
    await site.startZooKeeper();
    const shop = await Shop.open(site, { mode: { owner: ConfigOwner.REGISTRY } });
    await shop.scaleUp();
    shop.startLoad();
    const edit = { shardOf: '(user_id + 1) % 2' };
    await shop.roll(edit);
    expect((await shop.insertThrough(shop.serving[0], 0)).shard).toBe('shop_0');

    expectDistinct(...(await shop.roll({ ...edit, mode: { owner: ConfigOwner.GIT } })));
    expect((await shop.insertThrough(shop.serving[0], 0)).shard).toBe('shop_1');
    await shop.expectNothingLost();
  });

  test("a digest shuts others out of the launcher's nodes, and another digest stops the pod with the reason", async () => {
    await site.startZooKeeper();
    const digests = { first: 'shop:a "b" \\ $c', second: 'shop:other' };
    site.cluster.setSecret('digests', digests, NAMESPACE);
    const withDigest = (key: string) => ({
      mode: { registry: Registry.zookeeper({ servers: ['zk:2181'], digest: Credential.fromSecret('digests', key) }) },
    });
    const shop = await Shop.open(site, withDigest('first'));
    const [pod] = await shop.scaleUp();
    await runOn(shop.connect(pod), 'SELECT COUNT(*) FROM orders');
    for (const path of ['/generations/g1', '/ns/g1']) await expect(shop.list(path)).rejects.toThrow('answered -102');
    expect(pod.logs).not.toContain(digests.first);

    await shop.apply(withDigest('second'));
    const refused = shop.startPod();
    expect(await refused.exited).toBe(1);
    expect(refused.terminationMessage).toMatch(/^ZooKeeper refuses this digest at \/drills\.shop-\d/);
  });

  test('with every range held by killed pods, the next config waits for one and then gets it', async () => {
    await site.startZooKeeper();
    const shop = await Shop.open(site);
    for (let change = 1; change <= 15; change++) {
      await shop.apply({ change });
      const pod = shop.startPod();
      await pod.logged(/launcher: seeding/);
      await pod.kill();
    }
    await shop.apply({ change: 16, props: SHORT_GRACE });
    const [pod] = await shop.scaleUp();
    expect(pod.logs).toContain('launcher: waiting for a range of worker ids');
    expect(decisionOf(pod)).toEqual({ action: 'seeding', generation: 'g16', firstId: 64 });
  });

  test('a pod stops when ZooKeeper comes back without its data, and its restart seeds again', async () => {
    await site.startZooKeeper();
    const shop = await Shop.open(site);
    const [pod] = await shop.scaleUp();
    await site.members[0].kill();
    await site.startZooKeeper();

    expect(await pod.exited).toBe(1);
    expect(pod.terminationMessage).toContain('is gone from the registry');
    const restarted = await shop.startPod(pod.manifest.metadata.uid).ready();
    expect((await shop.insertThrough(restarted, 1)).shard).toBe('shop_1');
  });
});
