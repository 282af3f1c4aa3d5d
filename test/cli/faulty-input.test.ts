import { expect, test } from 'vitest';
import { callJson } from './call';
import { CLUSTER_VALUES, confOf, DATABASE, edit, fileOf, GLOBAL, PROXY_RESOURCES, SECRET } from './inputs';

const resources = (from: string, to: string) => () => fileOf(edit(PROXY_RESOURCES, from, to));
const database = (from: string, to: string) => () => confOf(edit(DATABASE, from, to));
const user = (name: string) => () => confOf(DATABASE, edit(GLOBAL, 'app@%', name));

test.each([
  ['a negative period', resources('periodSeconds: 7', 'periodSeconds: -7'), 'out-of-range'],
  ['a negative window', () => fileOf(edit(CLUSTER_VALUES, 'maxInstance: 6', 'scaleUpWindows: -3')), 'out-of-range'],
  [
    'a negative time to live',
    resources('namespace: live', 'namespace: live\n        timeToLiveSeconds: -1'),
    'out-of-range',
  ],
  ['a negative timeout', database('username: shop', 'username: shop\n    idleTimeoutMilliseconds: -1'), 'out-of-range'],
  ['a password with a "?" in a URL', database('//db-0', `//shop:a?${SECRET}@db-0`), 'invalid-url'],
  ['a login in an address', resources('zookeeper.sales', `proxy:${SECRET}@zookeeper.sales`), 'invalid-address'],
  ['a password after a host name', user(`app@db.local:${SECRET}`), 'invalid-name'],
  ['a token in a probe', resources('tcpSocket:', `httpGet:\n      path: /up?token=${SECRET}`), 'probe-cannot-pass'],
])('%s is a finding, and no secret is shown', async (_, input, expected) => {
  for (const command of ['check', 'import']) {
    const result = await callJson([command, input(), '--proxy-version', '5.5.2']);
    expect(result.error).toBeUndefined();
    expect(result.findings.map(({ code }) => code)).toContain(expected);
    expect(JSON.stringify(result)).not.toContain(SECRET);
  }
});

test('an IPv6 address is a host', async () => {
  const { app } = await callJson(['import', user('app@fd00::1')(), '--proxy-version', '5.5.2']);
  expect(app).toContain("host: 'fd00::1'");
});
