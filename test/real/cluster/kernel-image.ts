import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { cached } from '../rig/cache';
import { program } from '../rig/install';
import { mavenJars } from '../rig/maven';
import type { Image } from '../rig/pod/images';
import type { Login, SqlClient } from '../rig/sql';

const HOME = '/opt/shardingsphere-proxy';
const SOURCE = join(__dirname, 'Bootstrap.java');

/** An image that runs a release's real kernel, and so its real registry and key code, where the proxy would be. */
export function kernelImage(version: string, registry: 'zookeeper' | 'etcd' = 'zookeeper'): Image {
  const lib = mavenJars([
    `org.apache.shardingsphere:shardingsphere-cluster-mode-repository-${registry}:${version}`,
    `org.apache.shardingsphere:shardingsphere-jdbc-core:${version}`,
    'com.zaxxer:HikariCP:4.0.3',
    'ch.qos.logback:logback-classic:1.2.12',
  ]);
  const hash = createHash('sha256').update(readFileSync(SOURCE)).digest('hex').slice(0, 8);
  const classes = cached(`kernel-bootstrap-${version}-${hash}`, (folder) => {
    execFileSync(program('javac'), ['-proc:none', '-cp', join(lib, '*'), '-d', folder, SOURCE]);
  });
  return {
    programs: ['bash', 'java'],
    // The classpath takes a folder with a jar's name as it takes a jar.
    files: { [`${HOME}/lib`]: lib, [`${HOME}/ext-lib/bootstrap-${version}.jar`]: classes },
    emptyFolders: [`${HOME}/conf`],
  };
}

/** A client of Bootstrap.java, which has no logins and returns no rows. */
export async function connectKernel({ port }: Login): Promise<SqlClient> {
  const socket = connect(port, '127.0.0.1').setNoDelay(true);
  await once(socket, 'connect');
  const answers = createInterface({ input: socket })[Symbol.asyncIterator]();
  return {
    async query(sql) {
      socket.write(`${sql}\n`);
      const { value = 'The connection was closed.' } = await answers.next();
      if (value !== 'ok') throw new Error(value);
      return [];
    },
    end: async () => void socket.destroy(),
  };
}
