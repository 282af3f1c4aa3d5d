import { afterEach, beforeEach } from 'vitest';
import { Duration } from 'cdk8s';
import { synth } from '../../proxy/synth';
import { Cluster } from '../rig/cluster';
import type { Image } from '../rig/pod/images';
import { PROXY_VERSION } from '../rig/proxy-home';

export const LOGIN = { user: 'app', password: 'app-password' };
export const DB_PASSWORD = 'db-password';

/** Gives each test a cluster of its own, with the Secrets that the props in test/proxy/synth.ts name. */
export function useCluster(images: () => Record<string, Image> = () => ({})) {
  const current = {
    cluster: undefined as unknown as Cluster,
    mirror: { url: '' },
    /** Synthesizes and applies the proxy "shop", for the release under test. Jars come from a mirror on loopback. */
    async deploy(props: object = {}) {
      const defaults = {
        version: PROXY_VERSION,
        mavenRepository: current.mirror,
        shutdown: { endpointDelay: Duration.seconds(0) },
      };
      const result = synth({ ...defaults, ...props });
      await current.cluster.apply(result.yaml);
      return result;
    },
  };
  beforeEach(async () => {
    current.cluster = await Cluster.start(images());
    current.mirror = await current.cluster.mavenMirror();
    current.cluster.setSecret('shop-proxy', { app: LOGIN.password });
    current.cluster.setSecret('shop-db', { password: DB_PASSWORD });
  });
  afterEach(() => current.cluster?.stop());
  return current;
}
