import { App, Chart } from 'cdk8s';
import { type ProxyConfig, type ProxyDatabase, Rollout, ShardingSphereProxy } from '../../../src';
import { password } from '../../config/sample';
import { Cluster } from '../rig/cluster';
import { PROXY_VERSION } from '../rig/proxy-home';
import { KEYS } from './scenario';

export const PASSWORDS = { backEnd: 'back end', app: 'app word', guest: 'guest word' };

/** A data source for each name, as the database `<prefix>_<name>` of the server at `db`. */
export function sourcesOn(
  server: 'mysql' | 'postgresql',
  prefix: string,
  names: string[],
): ProxyDatabase['dataSources'] {
  const source = (name: string) => ({
    url: `jdbc:${server}://db:5000/${prefix}_${name}`,
    username: 'shop',
    password,
    maxPoolSize: 4,
  });
  return Object.fromEntries(names.map((name) => [name, source(name)]));
}

/** Runs the pod that the config synthesizes to, with `db` at a port of this machine. */
export async function startProxy(config: ProxyConfig, databasePort: number, acceptRisks: string[] = []) {
  const cluster = await Cluster.start();
  try {
    await cluster.expose('db', 5000, databasePort);
    cluster.setSecret('shop-db', { password: PASSWORDS.backEnd });
    cluster.setSecret('shop-proxy', { app: PASSWORDS.app, guest: PASSWORDS.guest });
    cluster.setSecret('shop-keys', KEYS);
    const app = new App();
    const mavenRepository = await cluster.mavenMirror();
    const props = {
      name: 'shop',
      version: PROXY_VERSION,
      rollout: Rollout.recreate(),
      mavenRepository,
      config,
      acceptRisks,
    };
    new ShardingSphereProxy(new Chart(app, 'shop'), 'Proxy', props);
    await cluster.apply(app.synthYaml());
    const pod = await cluster.startPod('shop').ready();
    return { pod, port: await cluster.forward('shop'), stop: () => cluster.stop() };
  } catch (error) {
    await cluster.stop();
    throw error;
  }
}

export type RunningProxy = Awaited<ReturnType<typeof startProxy>>;
