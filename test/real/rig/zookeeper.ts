import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { freePort, scratchFolder, startDaemon } from './daemon';
import { program } from './install';
import { mavenJars } from './maven';

/** The jars of the release that the `ZooKeeper` construct runs by default. */
export function zooKeeperJars() {
  return mavenJars([
    'org.apache.zookeeper:zookeeper:3.9.4',
    'io.dropwizard.metrics:metrics-core:4.1.12.1',
    'org.xerial.snappy:snappy-java:1.1.10.5',
  ]);
}

/** The answer to a four-letter command such as `srvr`, or '' where there is none. */
export function askZooKeeper(port: number, word: string) {
  const socket = connect(port, '127.0.0.1').setTimeout(5000, () => socket.destroy());
  socket.write(word);
  return text(socket).catch(() => '');
}

/** One ZooKeeper server on loopback. It takes digest logins, as every ZooKeeper does. */
export async function startZooKeeper() {
  const classpath = join(zooKeeperJars(), '*');
  const folder = scratchFolder('zookeeper');
  const port = await freePort();
  const settings = [
    `dataDir=${folder}`,
    `clientPort=${port}`,
    'clientPortAddress=127.0.0.1',
    'admin.enableServer=false',
    'forceSync=no',
    'maxClientCnxns=0',
    '4lw.commands.whitelist=*',
  ];
  writeFileSync(join(folder, 'zoo.cfg'), settings.join('\n'));
  writeFileSync(join(folder, 'logback.xml'), '<configuration><root level="OFF"/></configuration>');
  const java = [program('java'), '-Xmx256m', '-XX:TieredStopAtLevel=1', '-cp', `${folder}:${classpath}`];
  const command = [...java, 'org.apache.zookeeper.server.ZooKeeperServerMain', 'zoo.cfg'];
  const stop = await startDaemon(command, folder, async () => (await askZooKeeper(port, 'srvr')).includes('Mode:'));
  return { port, stop };
}
