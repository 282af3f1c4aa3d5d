import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { Credential, Jar, MySqlDriver, TrustedCertificates } from '../../../src';
import { selfSignedCertificate } from '../rig/certificate';
import { scratchFolder } from '../rig/daemon';
import { mavenJar, mavenRepository, MYSQL_DRIVER } from '../rig/maven-mirror';
import { useCluster } from './deploy';

const folder = scratchFolder('jars');
afterAll(() => rmSync(folder, { recursive: true }));

const CONTENT = readFileSync(mavenJar('javax.inject:javax.inject:1'));
const HASH = createHash('sha256').update(CONTENT).digest('hex');
mkdirSync(join(folder, 'image/jars'), { recursive: true });
writeFileSync(join(folder, 'image/jars/a $b.jar'), CONTENT);

const running = useCluster(() => ({ 'jars:1': { folder: join(folder, 'image') } }));
const noDriver = { mysqlDriver: MySqlDriver.inImage() };

/** An option that makes java print its version and exit, so that a test of the steps before it need not wait for a proxy. */
const exitAtOnce = { jvm: { options: ['-version'] } };

async function jarsOf(props: object, options = {}) {
  await running.deploy({ ...exitAtOnce, ...props });
  const pod = running.cluster.startPod('shop', options);
  expect([await pod.exited, pod.logs]).toEqual([0, expect.stringContaining('Runtime Environment')]);
  return readdirSync(pod.volumePath('jars')).sort();
}

async function failureOf(props: object, options = {}) {
  await running.deploy({ ...exitAtOnce, ...props });
  const pod = running.cluster.startPod('shop', options);
  expect(await pod.exited).toBe(1);
  return pod.terminationMessage;
}

describe("from Maven's default repository", () => {
  const options = { machineNetwork: ['fetch-maven-jars'] };

  test('the driver arrives under both its sets of coordinates', async () => {
    const jars = [Jar.fromMaven(MYSQL_DRIVER)];
    expect(
      await jarsOf({ mavenRepository: undefined, mysqlDriver: MySqlDriver.fromVersion('5.1.47'), jars }, options),
    ).toEqual(['mysql-connector-j-8.4.0.jar', 'mysql-connector-java-5.1.47.jar']);
  });

  test('another hash stops the pod', async () => {
    const props = { mavenRepository: undefined, mysqlDriver: MySqlDriver.fromVersion('5.1.47', { sha256: HASH }) };
    expect(await failureOf(props, options)).toMatch(
      /mysql-connector-java:5.1.47 has the SHA-256 e4f84048\w+, not the pinned/,
    );
  });

  test('no network stops the pod', async () => {
    expect(await failureOf({ mavenRepository: undefined })).toContain(`could not download ${MYSQL_DRIVER}`);
  });
});

describe('from a mirror', () => {
  const PASSWORD = 'a"b\\c $d:é';

  async function privateMirror() {
    const { key, cert } = selfSignedCertificate(folder, 'DNS:mirror.test');
    const files = mavenRepository();
    const expected = `Basic ${Buffer.from(`me@example.com:${PASSWORD}`).toString('base64')}`;
    const url = await running.cluster.serve(
      'mirror.test',
      (request, response) =>
        request.headers.authorization === expected ? files(request, response) : response.writeHead(401).end(),
      { key, cert },
    );
    running.cluster.setConfigMap('ca', { 'ca.crt': cert });
    running.cluster.setSecret('mirror', { token: PASSWORD, wrong: 'x' });
    return (key: string) => ({ url, username: 'me@example.com', password: Credential.fromSecret('mirror', key) });
  }
  const trustedCertificates = [TrustedCertificates.fromConfigMap('ca', 'ca.crt')];

  test('it logs in, over TLS with a private authority', async () => {
    const loginWith = await privateMirror();
    expect(await jarsOf({ mavenRepository: loginWith('token'), trustedCertificates })).toEqual([
      'mysql-connector-j-8.4.0.jar',
    ]);
  });

  test('a wrong password, or a certificate that is not trusted, stops the pod', async () => {
    const loginWith = await privateMirror();
    expect(await failureOf({ mavenRepository: loginWith('wrong'), trustedCertificates })).toMatch(
      /401[^]*could not download/,
    );
    expect(await failureOf({ mavenRepository: loginWith('token') })).toMatch(/certificate[^]*could not download/);
  });
});

test('a URL gives its jar, and a corrupt or absent one stops the pod', async () => {
  const bodies = { '/good.jar?a=[1]&b=$(id)': CONTENT, '/cut.jar': CONTENT.subarray(1) };
  const url = await running.cluster.serve('files.test', (request, response) =>
    response.writeHead(bodies[request.url!] ? 200 : 404).end(bodies[request.url!]),
  );
  const from = (path: string) => ({ ...noDriver, jars: [Jar.fromUrl(url + path, HASH)] });
  expect(await jarsOf(from('/good.jar?a=[1]&b=$(id)'))).toEqual(['good.jar']);
  expect(await failureOf(from('/cut.jar'))).toContain(`not the pinned ${HASH}. The download is corrupt`);
  expect(await failureOf(from('/gone.jar'))).toContain(`could not download ${url}/gone.jar`);
});

test('an image gives its jar, and one with another hash stops the pod', async () => {
  const pinned = (sha256: string) => ({ ...noDriver, jars: [Jar.fromImage('jars:1', '/jars/a $b.jar', { sha256 })] });
  expect(await jarsOf(pinned(HASH))).toEqual(['a__b.jar']);
  expect(await failureOf(pinned('0'.repeat(64)))).toContain(`a__b.jar has the SHA-256 ${HASH}, not the pinned`);
});
