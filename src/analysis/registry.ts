import { isIPv6 } from 'node:net';
import { finding, type ProxyFinding } from '../findings/finding';
import type { EtcdRegistryModel, RegistryModel, ZooKeeperRegistryModel } from '../model/mode';

const PATH = 'config.mode.registry';
const INT32_MAX = 2 ** 31 - 1;
const SHORTEST_WAIT_MILLISECONDS = 5000;

const ADDRESS = /^(?:[\w.-]+|\[(?<ipv6>.+)\]|(?<bare>.*:.*)(?=:))(?::(?<port>\d+))?$/;

function isAddress(text: string): boolean {
  const groups = ADDRESS.exec(text)?.groups;
  if (!groups) return false;
  const ipv6 = groups.ipv6 ?? groups.bare;
  const port = Number(groups.port ?? 1);
  return (ipv6 === undefined || isIPv6(ipv6)) && port >= 1 && port <= 65535;
}

function checkMembers(
  members: readonly string[],
  prop: string,
  fault: (member: string, last: boolean) => string | undefined,
): ProxyFinding[] {
  if (members.length === 0) {
    return [finding('missing-value', `${PATH}.${prop}`, 'The proxy cannot start with no registry. Name a member.')];
  }
  return members.flatMap((member, index) => {
    const fix = fault(member, index === members.length - 1);
    // What stands before an "@" is a login, which no message may repeat.
    const shown = member.replace(/^(\w+:\/\/)?.*@/s, '$1...@');
    return fix
      ? [finding('invalid-address', `${PATH}.${prop}[${index}]`, `The proxy cannot use "${shown}". ${fix}`)]
      : [];
  });
}

/** The proxy reads each of these numbers into a Java `int`. */
function checkCount(value: number, prop: string, unit: string, least: number, most = INT32_MAX): ProxyFinding[] {
  if (Number.isInteger(value) && value >= least && value <= most) return [];
  const message = `The proxy cannot use ${value} ${unit}. Give a whole number of ${unit}, from ${least} to ${most}.`;
  return [finding('out-of-range', `${PATH}.${prop}`, message)];
}

function checkWait({ retryIntervalMilliseconds: interval, maxRetries }: ZooKeeperRegistryModel): ProxyFinding[] {
  const faults = [
    ...checkCount(interval, 'retryInterval', 'milliseconds', 0),
    ...checkCount(maxRetries, 'maxRetries', 'retries', 0),
  ];
  if (faults.length > 0) return faults;
  const wait = interval * maxRetries;
  const rule = `A starting proxy waits for ZooKeeper for retryInterval times maxRetries, which is ${wait} ms`;
  if (wait === 0 || wait > INT32_MAX) {
    const message = `${rule}, and cannot start with that. Make it from ${SHORTEST_WAIT_MILLISECONDS} to ${INT32_MAX} ms.`;
    return [finding('out-of-range', `${PATH}.${maxRetries === 0 ? 'maxRetries' : 'retryInterval'}`, message)];
  }
  if (wait >= SHORTEST_WAIT_MILLISECONDS) return [];
  const message = `${rule}, and then exits. A busy node needs longer, so make it 30 s or more.`;
  return [finding('short-registry-wait', `${PATH}.maxRetries`, message)];
}

function checkDigest({ digest, bundled }: ZooKeeperRegistryModel): ProxyFinding[] {
  const path = `${PATH}.digest`;
  if (digest === undefined && bundled === undefined) {
    const message =
      'The proxy stores every password in ZooKeeper as plain text, and with no digest whoever reaches it can read ' +
      'and change them. Set digest to a Credential that holds "user:password".';
    return [finding('registry-without-digest', path, message)];
  }
  if (digest?.kind !== 'plain' || digest.value.includes(':')) return [];
  const message =
    'With no ":", ZooKeeper shows all of the digest as the user name of each node. Write "user:password".';
  return [finding('invalid-digest', path, message)];
}

function checkZooKeeper(registry: ZooKeeperRegistryModel): ProxyFinding[] {
  // The proxy joins the servers with commas, and the list may end in a root path.
  const fault = (server: string, last: boolean): string | undefined => {
    const addresses = (last ? server.replace(/(\/[^/]+)+$/, '') : server).split(',');
    return addresses.every((each) => isAddress(each.trim()))
      ? undefined
      : 'Write it as host:port, such as zk-0.zk:2181.';
  };
  return [
    ...checkMembers(registry.servers, 'servers', fault),
    ...checkWait(registry),
    ...checkCount(registry.timeToLiveSeconds, 'timeToLive', 'seconds', 0, Math.floor(INT32_MAX / 1000)),
    ...checkCount(registry.operationTimeoutMilliseconds, 'operationTimeout', 'milliseconds', 0),
    ...checkDigest(registry),
  ];
}

function checkEtcd(registry: EtcdRegistryModel): ProxyFinding[] {
  const fault = (endpoint: string): string | undefined => {
    const address = /^https?:\/\/([^/]+)\/?$/.exec(endpoint.trim())?.[1];
    return address && isAddress(address)
      ? undefined
      : 'Write it as a URL with no login, such as http://etcd-0.etcd:2379.';
  };
  const open =
    'The proxy stores every password in etcd as plain text, and has no login for it. ' +
    'Let only the proxy reach this etcd, or use ZooKeeper with a digest.';
  return [
    ...checkMembers(registry.endpoints, 'endpoints', fault),
    ...checkCount(registry.timeToLiveSeconds, 'timeToLive', 'seconds', 1),
    ...checkCount(registry.connectionTimeoutSeconds, 'connectionTimeout', 'seconds', 1),
    finding('registry-without-digest', PATH, open),
  ];
}

/** Checks where a registry is, and how long the proxy waits for it. */
export function checkRegistry(registry: RegistryModel): ProxyFinding[] {
  return registry.kind === 'zookeeper' ? checkZooKeeper(registry) : checkEtcd(registry);
}
