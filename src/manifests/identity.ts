import { type ApiObjectMetadata, Chart, Names } from 'cdk8s';
import type { Construct } from 'constructs';
import { finding, type ProxyFinding } from '../findings/finding';
import { checkLabels, checkName } from './syntax';
import type { Labels } from './wire';

/** What a construct's objects are called, and how its pods are found. */
export interface Identity {
  readonly name: string;
  readonly namespace?: string;
  /** The chart's and the construct's own. */
  readonly labels: Labels;
  readonly selectorLabels: Labels;
}

interface IdentityProps {
  readonly name?: string;
  readonly namespace?: string;
  readonly labels?: Labels;
  readonly selectorLabels?: Labels;
}

/** Leaves room for the suffixes that a StatefulSet and its Services get. */
const LONGEST_GENERATED_NAME = 43;

export function resolveIdentity(
  scope: Construct,
  props: IdentityProps,
  selectorOf: (name: string) => Labels,
): Identity {
  const chart = Chart.of(scope);
  const name = props.name ?? Names.toDnsLabel(scope, { maxLen: LONGEST_GENERATED_NAME });
  return {
    name,
    namespace: props.namespace ?? chart.namespace,
    labels: { ...chart.labels, ...props.labels },
    selectorLabels: { ...(props.selectorLabels ?? selectorOf(name)) },
  };
}

export function metadataOf({ name, namespace, labels }: Identity): ApiObjectMetadata {
  return { name, namespace, labels };
}

/** Reports labels that would take a pod out of its own selector. */
export function checkSelectorKept(labels: Labels | undefined, selector: Labels, path: string): ProxyFinding[] {
  return Object.entries(labels ?? {})
    .filter(([key, value]) => Object.hasOwn(selector, key) && selector[key] !== value)
    .map(([key, value]) => {
      const message = `The selector needs "${selector[key]}" here, not "${value}". Use another key, or set selectorLabels.`;
      return finding('conflicting-props', `${path}.${key}`, message);
    });
}

export function checkIdentity(identity: Identity, props: IdentityProps): ProxyFinding[] {
  const findings = [
    ...checkName(identity.name, 'serviceName', 'name'),
    ...checkName(identity.namespace, 'label', 'namespace'),
    ...checkLabels(identity.labels, 'labels'),
    ...checkLabels(props.selectorLabels, 'selectorLabels'),
    ...checkSelectorKept(props.labels, identity.selectorLabels, 'labels'),
  ];
  if (Object.keys(identity.selectorLabels).length === 0) {
    findings.push(finding('missing-value', 'selectorLabels', 'Kubernetes refuses an empty selector. Give a label.'));
  }
  return findings;
}

/** Two charts may go to two clusters, so names are compared within a chart only. */
const claims = new WeakMap<Chart, Map<string, string>>();

function claimsOf({ name, namespace = '', selectorLabels }: Identity): Record<string, string> {
  const selector = JSON.stringify(Object.entries(selectorLabels).sort());
  return { name: `${namespace}/${name}`, selectorLabels: `${namespace}/${selector}` };
}

/** Reports a name or a selector that another construct in the chart has claimed. */
export function checkUnclaimed(scope: Construct, identity: Identity): ProxyFinding[] {
  const taken = claims.get(Chart.of(scope));
  const clash = Object.entries(claimsOf(identity)).find(([, claim]) => taken?.has(claim));
  if (!clash) return [];
  const [path, claim] = clash;
  const message = `${taken?.get(claim)} has the same ${path} in this namespace, so each would take the other's place. Change one.`;
  return [finding('duplicate-name', path, message)];
}

/** Records a construct's name and selector, once it has passed its checks. */
export function claim(scope: Construct, identity: Identity): void {
  const chart = Chart.of(scope);
  const taken = claims.get(chart) ?? new Map<string, string>();
  for (const each of Object.values(claimsOf(identity))) taken.set(each, scope.node.path);
  claims.set(chart, taken);
}
