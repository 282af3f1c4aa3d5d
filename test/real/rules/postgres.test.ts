import { afterAll, beforeAll, expect, test } from 'vitest';
import { Encryptor } from '../../../src';
import { key, users } from '../../config/sample';
import { type Database, startPostgres } from '../rig/databases';
import { connectPostgres, runOn } from '../rig/sql';
import { PASSWORDS, type RunningProxy, sourcesOn, startProxy } from './proxy';

let server: Database;
let proxy: RunningProxy;

beforeAll(async () => {
  server = await startPostgres('shop_writer', 'shop_replica');
  await server.setUser('shop', PASSWORDS.backEnd);
  for (const database of ['shop_writer', 'shop_replica'])
    await server.query('CREATE TABLE customers (id INT, email_cipher VARCHAR(99))', database);
  const shop = {
    dataSources: sourcesOn('postgresql', 'shop', ['writer', 'replica']),
    readwriteSplitting: {
      dataSourceGroups: { main: { writeDataSourceName: 'writer', readDataSourceNames: ['replica'] } },
    },
    encrypt: {
      tables: {
        customers: { columns: { email: { cipher: { name: 'email_cipher', encryptor: Encryptor.aes(key) } } } },
      },
    },
  };
  proxy = await startProxy({ users, databases: { shop } }, server.port);
});
afterAll(async () => {
  await proxy?.stop();
  await server?.stop();
});

test('encrypts an unsharded PostgreSQL table on its writer, and decrypts it from its replica', async () => {
  const run = (sql: string) =>
    runOn(connectPostgres({ port: proxy.port, user: 'app', password: PASSWORDS.app, database: 'shop' }), sql);
  const read = "SELECT id, email FROM customers WHERE email = 'ann@example.com'";
  await run("INSERT INTO customers (id, email) VALUES (1, 'ann@example.com')");
  const [{ email_cipher: stored }] = await server.query('SELECT email_cipher FROM customers', 'shop_writer');
  expect(stored).toMatch(/^[\w+/]{22}==$/);
  expect(await run(read)).toEqual([]);

  await server.query(`INSERT INTO customers VALUES (1, '${stored}')`, 'shop_replica');
  expect(await run(read)).toEqual([{ id: 1, email: 'ann@example.com' }]);
});
