import { createCipheriv, createHash } from 'node:crypto';
import { expect } from 'vitest';
import {
  Credential,
  type EncryptedColumn,
  Encryptor,
  MaskAlgorithm,
  ShardingStrategy,
  Sm4Mode,
} from '../../../src/config';
import type { Span } from '../../../src/releases/release';
import { KEYS, type Scenario } from './scenario';

const secret = (name: keyof typeof KEYS) => Credential.fromSecret('shop-keys', name);
const EMAIL = 'ann@example.com';
const md5 = (text: string) => createHash('md5').update(text).digest('hex');

/** Worked out here, so every release that stores this reads what every other stored. */
function aes(text: string, digest = 'sha1') {
  const cipher = createCipheriv('aes-128-ecb', createHash(digest).update(KEYS.aes).digest().subarray(0, 16), null);
  return Buffer.concat([cipher.update(text), cipher.final()]).toString('base64');
}

const cipher = { name: 'email_cipher', encryptor: Encryptor.aes(secret('aes')) };
const table = (name: string, ...columns: string[]) =>
  `CREATE TABLE ${name} (order_id BIGINT, ${columns.map((each) => `${each} VARCHAR(99)`)})`;
const INSERT = `INSERT INTO orders (order_id, email) VALUES (1, '${EMAIL}')`;
const encrypt = (email: EncryptedColumn) => ({ tables: { orders: { columns: { email } } } });

function encrypted(
  name: string,
  releases: Span,
  email: EncryptedColumn,
  stored: Record<string, unknown>,
  where = `email = '${EMAIL}'`,
): Scenario {
  return {
    name,
    releases,
    rules: { encrypt: encrypt(email) },
    before: { ds_0: [table('orders', ...Object.keys(stored))] },
    sql: [INSERT, `SELECT email FROM orders WHERE ${where}`],
    verify({ tables, results }) {
      expect(tables['ds_0.orders']).toEqual([{ order_id: '1', ...stored }]);
      expect(results[1].rows).toEqual([{ email: EMAIL }]);
    },
  };
}

const unreadable = expect.stringMatching(/^[\w+/=]{16,}$/);
const digest = (encryptor: Encryptor) => ({ cipher, assistedQuery: { name: 'email_digest', encryptor } });
const withCipher = (encryptor: Encryptor) => ({ cipher: { ...cipher, encryptor } });

const MASKS: Record<string, [MaskAlgorithm, string]> = {
  hashed: [MaskAlgorithm.md5(), md5(EMAIL)],
  salted: [MaskAlgorithm.md5({ salt: secret('salt') }), md5(EMAIL + KEYS.salt)],
  ends_kept: [MaskAlgorithm.keepFirstNLastM(2, 4), 'an*********.com'],
  ends_hidden: [MaskAlgorithm.maskFirstNLastM(2, 4, { replaceChar: '#' }), '##n@example####'],
  part_kept: [MaskAlgorithm.keepFromXToY(1, 3), '*nn@***********'],
  part_hidden: [MaskAlgorithm.maskFromXToY(1, 3), 'a***example.com'],
  before_hidden: [MaskAlgorithm.maskBeforeSpecialChars('@'), '***@example.com'],
  after_hidden: [MaskAlgorithm.maskAfterSpecialChars('@'), 'ann@***********'],
};

function masked(name: string, releases: Span, masks: typeof MASKS): Scenario {
  const names = Object.keys(masks);
  const each = <T>(value: (column: string) => T) => Object.fromEntries(names.map((column) => [column, value(column)]));
  return {
    name,
    releases,
    rules: { mask: { tables: { orders: { columns: each((column) => ({ maskAlgorithm: masks[column][0] })) } } } },
    before: { ds_0: [table('orders', ...names)] },
    sql: [`INSERT INTO orders (${names}) VALUES (${names.map(() => `'${EMAIL}'`)})`, `SELECT ${names} FROM orders`],
    verify({ tables, results }) {
      expect(tables['ds_0.orders']).toMatchObject([each(() => EMAIL)]);
      expect(results[1].rows).toEqual([each((column) => masks[column][1])]);
    },
  };
}

/** The rules that change values: encryption and masking. */
export const COLUMN_SCENARIOS: Scenario[] = [
  encrypted('AES', {}, { cipher }, { email_cipher: aes(EMAIL) }),
  encrypted(
    'AES with another digest',
    { from: '5.4.0' },
    withCipher(Encryptor.aes(secret('aes'), { digestAlgorithmName: 'SHA-256' })),
    { email_cipher: aes(EMAIL, 'sha256') },
  ),
  encrypted('an assisted query column', { from: '5.2.0' }, digest(Encryptor.md5()), {
    email_cipher: aes(EMAIL),
    email_digest: md5(EMAIL),
  }),
  encrypted('a salted assisted query column', { from: '5.3.1' }, digest(Encryptor.md5({ salt: secret('salt') })), {
    email_cipher: aes(EMAIL),
    email_digest: md5(EMAIL + KEYS.salt),
  }),
  encrypted(
    'a like query column',
    { from: '5.3.0', to: '5.4.0' },
    { cipher, likeQuery: { name: 'email_like', encryptor: Encryptor.charDigestLike() } },
    { email_cipher: aes(EMAIL), email_like: expect.not.stringContaining('ann') },
    "email LIKE 'ann%'",
  ),
  encrypted(
    'a plain column',
    { to: '5.3.2' },
    { cipher, plainColumn: 'email_plain' },
    { email_cipher: aes(EMAIL), email_plain: EMAIL },
  ),
  encrypted('RC4', { to: '5.4.0' }, withCipher(Encryptor.rc4(secret('salt'))), { email_cipher: unreadable }),
  encrypted('SM4', { to: '5.4.0' }, withCipher(Encryptor.sm4(secret('sm4'))), { email_cipher: unreadable }),
  encrypted(
    'SM4 in CBC mode',
    { from: '5.1.2', to: '5.4.0' },
    withCipher(Encryptor.sm4(secret('sm4'), { mode: Sm4Mode.CBC, iv: secret('sm4') })),
    { email_cipher: unreadable },
  ),
  encrypted('SM3', { from: '5.2.0', to: '5.3.2' }, digest(Encryptor.sm3({ salt: secret('salt') })), {
    email_cipher: aes(EMAIL),
    email_digest: unreadable,
  }),
  {
    name: 'an encrypted column of a sharded table',
    rules: {
      sharding: {
        tables: {
          orders: {
            actualDataNodes: 'ds_0.orders_${0..1}',
            tableStrategy: ShardingStrategy.inline('order_id', 'orders_${order_id % 2}'),
          },
        },
      },
      encrypt: encrypt({ cipher }),
    },
    before: { ds_0: [table('orders_0', 'email_cipher'), table('orders_1', 'email_cipher')] },
    sql: [INSERT, `SELECT email FROM orders WHERE email = '${EMAIL}'`],
    verify({ tables, results }) {
      expect(tables).toEqual({ 'ds_0.orders_0': [], 'ds_0.orders_1': [{ order_id: '1', email_cipher: aes(EMAIL) }] });
      expect(results[1].rows).toEqual([{ email: EMAIL }]);
    },
  },
  masked('masks', { from: '5.3.1' }, MASKS),
  masked(
    'a random mask',
    { from: '5.3.2' },
    {
      email: [
        MaskAlgorithm.genericTableRandomReplace({ lowercaseLetterCodes: ['x'], specialCodes: ['~'] }),
        'xxx~xxxxxxx~xxx',
      ],
    },
  ),
  {
    name: 'a masked column that is stored encrypted',
    releases: { from: '5.3.1' },
    rules: {
      encrypt: encrypt({ cipher }),
      mask: { tables: { orders: { columns: { email: { maskAlgorithm: MASKS.ends_kept[0] } } } } },
    },
    before: { ds_0: [table('orders', 'email_cipher')] },
    sql: [INSERT, 'SELECT email FROM orders'],
    verify({ tables, results }) {
      expect(tables['ds_0.orders']).toEqual([{ order_id: '1', email_cipher: aes(EMAIL) }]);
      expect(results[1].rows).toEqual([{ email: MASKS.ends_kept[1] }]);
    },
  },
];
