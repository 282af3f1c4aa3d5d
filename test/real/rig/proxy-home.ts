import { copyFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cached } from './cache';
import { mavenJars } from './maven';

/** The only whole proxy that Maven serves. */
const FROM_MAVEN = '5.1.0';

const GIVEN = process.env.SHARDINGSPHERE_HOME ? resolve(process.env.SHARDINGSPHERE_HOME) : undefined;

function versionIn(home: string) {
  const jars = existsSync(join(home, 'lib')) ? readdirSync(join(home, 'lib')) : [];
  const version = jars.map((jar) => /^shardingsphere-proxy-bootstrap-(\d+\.\d+\.\d+)/.exec(jar)?.[1]).find(Boolean);
  if (!version)
    throw new Error(`SHARDINGSPHERE_HOME is ${home}, which has no lib/shardingsphere-proxy-bootstrap-*.jar.`);
  return version;
}

/** The release of the proxy under test. */
export const PROXY_VERSION = GIVEN ? versionIn(GIVEN) : FROM_MAVEN;

/** Whether the proxy under test comes with the metrics agent. */
export const PROXY_HAS_AGENT = GIVEN !== undefined && existsSync(join(GIVEN, 'agent'));

/** The folder that holds the proxy's `lib`. Like the official image, it has no MySQL driver. */
export function proxyHome() {
  if (GIVEN) return GIVEN;
  return cached(`proxy-${FROM_MAVEN}`, (home) => {
    const jars = mavenJars([`org.apache.shardingsphere:shardingsphere-proxy-bootstrap:${FROM_MAVEN}`]);
    mkdirSync(join(home, 'lib'));
    for (const jar of readdirSync(jars).filter((name) => !name.startsWith('mysql-connector'))) {
      copyFileSync(join(jars, jar), join(home, 'lib', jar));
    }
  });
}
