import type { k8s } from 'cdk8s-plus-27';
import { finding, type ProxyFinding } from '../../findings/finding';
import { checkChoice } from '../../manifests/check-pod';
import { checkPort } from '../../manifests/numbers';
import { checkCidr, checkKey, checkLabels, checkName, withPaths } from '../../manifests/syntax';

/** A NetworkPolicy for the proxy's pods. */
export interface ProxyNetworkPolicy {
  /**
   * The clients that may reach the SQL port.
   *
   * @default - nobody, with a warning
   */
  readonly allowFrom?: k8s.NetworkPolicyPeer[];

  /**
   * Who may reach the metrics port, where `metrics` is on.
   *
   * @default - pods labelled `app.kubernetes.io/name: prometheus`, in any namespace
   */
  readonly allowMetricsFrom?: k8s.NetworkPolicyPeer[];

  /**
   * Lets the pods reach only DNS, their data sources, their registry, and the hosts of their jars.
   *
   * @default false
   */
  readonly restrictEgress?: boolean;

  /**
   * The CIDRs of hosts outside the cluster, by host name. A NetworkPolicy cannot hold a name.
   *
   * @default - none, so such a host is a risk
   */
  readonly hostCidrs?: { [key: string]: string[] };

  /**
   * More that the pods may reach, such as a back end whose URL is in a Secret.
   *
   * @default - nothing more
   */
  readonly extraEgress?: k8s.NetworkPolicyEgressRule[];
}

function checkSelector(selector: k8s.LabelSelector | undefined, path: string): ProxyFinding[] {
  return [
    ...checkLabels(selector?.matchLabels, `${path}.matchLabels`),
    ...withPaths(selector?.matchExpressions, `${path}.matchExpressions`).flatMap(([{ key, operator, values }, at]) => [
      ...checkKey(key, `${at}.key`),
      ...checkChoice(operator, values?.length ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist'], `${at}.operator`),
    ]),
  ];
}

function checkPeers(peers: readonly k8s.NetworkPolicyPeer[] | undefined, path: string): ProxyFinding[] {
  return withPaths(peers, path).flatMap(([{ ipBlock, podSelector, namespaceSelector }, at]) => {
    if (!ipBlock === !(podSelector ?? namespaceSelector)) {
      return [
        finding('conflicting-props', at, 'A peer is either an ipBlock, or one or both selectors. Give one of the two.'),
      ];
    }
    const cidrs = ipBlock
      ? [[ipBlock.cidr, `${at}.ipBlock.cidr`], ...withPaths(ipBlock.except, `${at}.ipBlock.except`)]
      : [];
    return [
      ...cidrs.flatMap(([cidr, place]) => checkCidr(cidr, place)),
      ...checkSelector(podSelector, `${at}.podSelector`),
      ...checkSelector(namespaceSelector, `${at}.namespaceSelector`),
    ];
  });
}

function checkEgressRule({ to, ports }: k8s.NetworkPolicyEgressRule, path: string): ProxyFinding[] {
  return [
    ...checkPeers(to, `${path}.to`),
    ...withPaths(ports, `${path}.ports`).flatMap(([{ port, protocol }, at]) => [
      ...(typeof port?.value === 'string'
        ? checkName(port.value, 'portName', `${at}.port`)
        : checkPort(port?.value, `${at}.port`)),
      ...checkChoice(protocol, ['TCP', 'UDP', 'SCTP'], `${at}.protocol`),
    ]),
  ];
}

export function checkNetworkOptions(options: ProxyNetworkPolicy): ProxyFinding[] {
  const path = 'networkPolicy';
  const findings = [
    ...checkPeers(options.allowFrom, `${path}.allowFrom`),
    ...checkPeers(options.allowMetricsFrom, `${path}.allowMetricsFrom`),
    ...withPaths(options.extraEgress, `${path}.extraEgress`).flatMap(([rule, at]) => checkEgressRule(rule, at)),
    ...Object.entries(options.hostCidrs ?? {})
      .flatMap(([host, cidrs]) => withPaths(cidrs, `${path}.hostCidrs.${host}`))
      .flatMap(([cidr, at]) => checkCidr(cidr, at)),
  ];
  if (!options.allowFrom?.length) {
    const message = 'This policy admits no client to the SQL port. Name them here, unless another policy admits them.';
    findings.push(finding('admits-nobody', `${path}.allowFrom`, message));
  }
  if (!options.restrictEgress && (options.hostCidrs ?? options.extraEgress)) {
    const message = 'hostCidrs and extraEgress would be ignored, since the pods may reach anything. Set this to true.';
    findings.push(finding('conflicting-props', `${path}.restrictEgress`, message));
  }
  return findings;
}
