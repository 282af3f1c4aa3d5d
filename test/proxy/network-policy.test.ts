import { k8s } from 'cdk8s-plus-27';
import { expect, test } from 'vitest';
import { Credential, ExistingConfig, Jar, MySqlDriver } from '../../src';
import { clusterConfig, databaseAt, password, placesOf, synth, users } from './synth';

const allowFrom = [{ podSelector: { matchLabels: { app: 'web' } } }];
const tcp = (port: number) => [{ port, protocol: 'TCP' }];
const inNamespace = (name: string) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } });
const restricted = (url: string, options = {}) => ({
  namespace: 'shop',
  config: { users, databases: databaseAt(url) },
  mysqlDriver: MySqlDriver.inImage(),
  networkPolicy: { allowFrom, restrictEgress: true, ...options },
});
const policyOf = (props) => synth(props).find('NetworkPolicy').spec;

test('clients reach the SQL port alone, and the scraper the metrics port alone', () => {
  expect(policyOf({ metrics: {}, port: 4000, service: { port: 3306 }, networkPolicy: { allowFrom } })).toEqual({
    podSelector: { matchLabels: { apps: 'shop' } },
    policyTypes: ['Ingress'],
    ingress: [
      { from: allowFrom, ports: tcp(4000) },
      {
        from: [{ namespaceSelector: {}, podSelector: { matchLabels: { 'app.kubernetes.io/name': 'prometheus' } } }],
        ports: tcp(9090),
      },
    ],
  });
});

test('no clients admit nobody, not everybody', () => {
  expect(policyOf({ networkPolicy: { allowFrom: [] } }).ingress).toEqual([]);
  expect(placesOf({ networkPolicy: {} })).toEqual(['admits-nobody:networkPolicy.allowFrom']);
});

test.each<[string, object[]]>([
  ['jdbc:mysql://db-0/shop', [{ to: [{ podSelector: {} }], ports: tcp(3306) }]],
  ['jdbc:mysql://db.shop:4000/shop', [{ to: [{ podSelector: {} }], ports: tcp(4000) }]],
  ['jdbc:postgresql://pg-0.pg.data.svc.cluster.local/shop', [{ to: [inNamespace('data')], ports: tcp(5432) }]],
  [
    'jdbc:mysql://192.0.2.1,[2001:db8::1]:4000/shop',
    [
      { to: [{ ipBlock: { cidr: '192.0.2.1/32' } }], ports: tcp(3306) },
      { to: [{ ipBlock: { cidr: '2001:db8::1/128' } }], ports: tcp(4000) },
    ],
  ],
  ['jdbc:mysql://127.0.0.1/shop', []],
  ['jdbc:mysql://DB.example.com/shop', [{ to: [{ ipBlock: { cidr: '198.51.100.0/24' } }], ports: tcp(3306) }]],
])('egress for %s, beside DNS', (url, rules) => {
  const [dns, ...rest] = policyOf(restricted(url, { hostCidrs: { 'db.example.com': ['198.51.100.0/24'] } })).egress;
  expect(dns).toEqual({ ports: [{ port: 53, protocol: 'UDP' }, ...tcp(53)] });
  expect(rest).toEqual(rules);
});

test('egress covers the registry, the mirror, jar URLs and extra rules', () => {
  const extraEgress = [{ ports: [{ port: k8s.IntOrString.fromNumber(4317) }] }];
  const { egress } = policyOf({
    config: clusterConfig,
    mavenRepository: { url: 'https://nexus.tools.svc/maven' },
    jars: [Jar.fromUrl('http://files/a.jar', 'a'.repeat(64))],
    networkPolicy: { allowFrom, restrictEgress: true, extraEgress },
  });
  expect(egress.map(({ ports }) => ports[0].port)).toEqual([53, 3306, 2181, 443, 80, 4317]);
});

const fromSecret = { urlFrom: Credential.fromSecret('a', 'b'), username: 'a', password };
const SOURCE = 'config.databases.shop.dataSources.ds_0';

test.each<[object, string]>([
  [restricted('jdbc:mysql://db.example.com/shop'), `egress-needs-cidr:${SOURCE}.url`],
  [restricted('jdbc:mysql://db.data/shop'), `egress-needs-cidr:${SOURCE}.url`],
  [restricted('jdbc:mysql+srv://db/shop'), `egress-needs-cidr:${SOURCE}.url`],
  [
    {
      ...restricted(''),
      config: { users, protocol: 'MySQL', databases: { shop: { dataSources: { ds_0: fromSecret } } } },
    },
    `egress-needs-cidr:${SOURCE}.urlFrom`,
  ],
  [{ ...restricted('jdbc:mysql://db/shop'), mysqlDriver: undefined }, 'egress-needs-cidr:mavenRepository'],
  [
    { ...restricted(''), config: undefined, existingConfig: ExistingConfig.fromSecret('a') },
    'egress-needs-cidr:existingConfig',
  ],
  [{ ...restricted(''), config: { users } }, 'egress-may-cut:networkPolicy.restrictEgress'],
  [{ networkPolicy: { allowFrom: [{}] } }, 'conflicting-props:networkPolicy.allowFrom[0]'],
  [
    { networkPolicy: { allowFrom: [{ ipBlock: { cidr: '192.0.2.1' } }] } },
    'invalid-address:networkPolicy.allowFrom[0].ipBlock.cidr',
  ],
  [{ networkPolicy: { allowFrom, hostCidrs: {} } }, 'conflicting-props:networkPolicy.restrictEgress'],
])('what the policy would cut, or Kubernetes refuse, is a finding %#', (props, place) => {
  expect(placesOf(props)).toEqual([place]);
});
