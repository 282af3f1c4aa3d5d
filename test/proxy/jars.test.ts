import { expect, test } from 'vitest';
import { Credential, Jar, MySqlDriver } from '../../src';
import { databaseAt, synth, users } from './synth';

const HASH = 'a'.repeat(64);
const initContainers = (props) => synth(props).pod.initContainers;

test.each([
  [undefined, 'com.mysql:mysql-connector-j:8.4.0', 'd7796287'],
  [MySqlDriver.fromVersion('5.1.47'), 'mysql:mysql-connector-java:5.1.47', 'e4f84048'],
  [MySqlDriver.fromVersion('8.0.30', { sha256: HASH.toUpperCase() }), 'mysql:mysql-connector-java:8.0.30', HASH],
  [MySqlDriver.fromVersion('8.0.31', { sha256: HASH }), 'com.mysql:mysql-connector-j:8.0.31', HASH],
])('the driver has the coordinates and the hash of its version %#', (mysqlDriver, coordinates, hash) => {
  const [{ args }] = initContainers({ mysqlDriver });
  expect(args.slice(0, 2)).toEqual([coordinates, expect.stringMatching(`^${hash}`)]);
});

test.each([
  ['every back end is PostgreSQL', { config: { users, databases: databaseAt('jdbc:postgresql://pg/shop') } }],
  ['the image has the driver', { mysqlDriver: MySqlDriver.inImage() }],
])('nothing is downloaded, and no script for it is emitted, where %s', (_, props) => {
  const { pod, files } = synth(props);
  expect(pod).not.toHaveProperty('initContainers');
  expect(Object.keys(files).filter((name) => name.startsWith('fetch'))).toEqual([]);
});

test('a driver among the jars stands in for the default one', () => {
  const [{ args }] = initContainers({ jars: [Jar.fromMaven('com.mysql:mysql-connector-j:8.3.0')] });
  expect(args).toHaveLength(3);
});

test("the mirror's password reaches the mirror's container alone, and no download sees a database secret", () => {
  const { pod, container } = synth({
    mavenRepository: {
      url: 'https://mirror.example.com/m/',
      username: 'u',
      password: Credential.fromSecret('m', 'token'),
    },
    jars: [Jar.fromUrl('https://other.example.com/a.jar?x=1', HASH), Jar.fromImage('jars:1', '/b/a.jar')],
  });
  const mounts = [...pod.initContainers, container].map(({ volumeMounts }) => volumeMounts.map(({ name }) => name));
  expect(mounts.map((names) => names.includes('mirror'))).toEqual([true, false, false, false]);
  expect(mounts.map((names) => names.includes('secrets'))).toEqual([false, false, false, true]);
  expect(pod.initContainers[0].args[0]).toBe(
    'https://mirror.example.com/m/com/mysql/mysql-connector-j/8.4.0/mysql-connector-j-8.4.0.jar',
  );
});

test('two jars of one name do not overwrite each other', () => {
  const jars = [Jar.fromUrl('https://a.example.com/x.jar', HASH), Jar.fromUrl('https://b.example.com/x.jar', HASH)];
  const [{ args }] = initContainers({ jars, mysqlDriver: MySqlDriver.inImage() });
  expect([args[2], args[5]]).toEqual(['x.jar', 'x-1.jar']);
});

test('nor does a jar whose name another was given in its stead', () => {
  const jars = ['x-2', 'x', 'x'].map((name, index) => Jar.fromUrl(`https://example.com/${index}/${name}.jar`, HASH));
  const [{ args }] = initContainers({ jars, mysqlDriver: MySqlDriver.inImage() });
  expect(new Set([args[2], args[5], args[8]]).size).toBe(3);
});
