import { k8s } from 'cdk8s-plus-27';
import { finding, type ProxyFinding } from '../findings/finding';
import { suggest } from '../findings/nearest';
import { checkSelectorKept, type Identity } from './identity';
import { checkImageReference } from './image';
import { checkPort, checkWhole } from './numbers';
import type { ProxyPodOptions } from './pod-options';
import type { OwnPod } from './pod-template';
import { checkResources } from './resources';
import { checkAnnotations, checkKey, checkLabels, checkName, checkUnique, withPaths } from './syntax';
import type { Wire } from './wire';

/** Volumes whose mount the user may replace with one of their own. */
const SCRATCH_VOLUMES = ['logs', 'tmp'];

/** Checks a field that Kubernetes types as a string, though it takes only some. */
export function checkChoice(value: string | undefined, choices: readonly string[], path: string): ProxyFinding[] {
  if (value === undefined || choices.includes(value)) return [];
  return [finding('unknown-value', path, `Kubernetes refuses "${value}" here. ${suggest(value, choices)}`)];
}

function checkEnv(env: readonly k8s.EnvVar[] | undefined, path: string, taken: readonly string[]): ProxyFinding[] {
  const entries = withPaths(env, path);
  return [
    ...checkUnique(
      entries.map(([{ name }, at]) => [name, `${at}.name`]),
      'variable',
      taken,
    ),
    ...entries.flatMap(([{ name, value, valueFrom }, at]) => [
      ...checkName(name, 'envName', `${at}.name`),
      ...(value && valueFrom ? [finding('conflicting-props', at, `${name} has value and valueFrom. Keep one.`)] : []),
    ]),
  ];
}

function checkMounts(
  mounts: readonly k8s.VolumeMount[] | undefined,
  path: string,
  volumes: readonly string[],
  taken: readonly string[],
): ProxyFinding[] {
  const entries = withPaths(mounts, path);
  const undeclared = entries
    .filter(([{ name }]) => !volumes.includes(name))
    .map(([{ name }, at]) =>
      finding(
        'unknown-volume',
        `${at}.name`,
        `The pod has no volume "${name}"; pod.volumes adds one. ${suggest(name, volumes)}`,
      ),
    );
  const paths = entries.map(([{ mountPath }, at]) => [mountPath.replace(/(?<=.)\/$/, ''), `${at}.mountPath`] as const);
  return [...undeclared, ...checkUnique(paths, 'mount at', taken)];
}

function checkContainer(container: k8s.Container, path: string, volumes: readonly string[]): ProxyFinding[] {
  const resources = k8s.toJson_ResourceRequirements(container.resources) ?? {};
  return [
    ...checkName(container.name, 'label', `${path}.name`),
    ...checkImageReference(container.image ?? '', `${path}.image`),
    ...checkChoice(container.imagePullPolicy, ['Always', 'IfNotPresent', 'Never'], `${path}.imagePullPolicy`),
    ...checkResources(resources, `${path}.resources`),
    ...checkEnv(container.env, `${path}.env`, []),
    ...checkMounts(container.volumeMounts, `${path}.volumeMounts`, volumes, []),
    ...withPaths(container.ports, `${path}.ports`).flatMap(([port, at]) => [
      ...checkPort(port.containerPort, `${at}.containerPort`),
      ...checkName(port.name, 'portName', `${at}.name`),
    ]),
  ];
}

function checkScheduling(options: ProxyPodOptions): ProxyFinding[] {
  return [
    ...checkLabels(options.nodeSelector, 'pod.nodeSelector'),
    ...checkName(options.priorityClassName, 'subdomain', 'pod.priorityClassName'),
    ...withPaths(options.tolerations, 'pod.tolerations').flatMap(([{ key, operator, effect }, at]) => [
      ...(key ? checkKey(key, `${at}.key`) : []),
      ...checkChoice(operator || 'Equal', key ? ['Equal', 'Exists'] : ['Exists'], `${at}.operator`),
      ...checkChoice(effect || undefined, ['NoSchedule', 'PreferNoSchedule', 'NoExecute'], `${at}.effect`),
    ]),
    ...withPaths(options.topologySpreadConstraints, 'pod.topologySpreadConstraints').flatMap(([constraint, at]) => [
      ...checkWhole(constraint.maxSkew, `${at}.maxSkew`, 1),
      ...checkKey(constraint.topologyKey, `${at}.topologyKey`),
      ...checkChoice(constraint.whenUnsatisfiable, ['DoNotSchedule', 'ScheduleAnyway'], `${at}.whenUnsatisfiable`),
    ]),
  ];
}

function checkUser({ securityContext: pod, containerSecurityContext: container }: ProxyPodOptions): ProxyFinding[] {
  if ((container?.runAsUser ?? pod?.runAsUser) !== 0 || (container?.runAsNonRoot ?? pod?.runAsNonRoot) === false)
    return [];
  const path = `pod.${container?.runAsUser === 0 ? 'containerSecurityContext' : 'securityContext'}.runAsUser`;
  const message = 'The kubelet does not start user 0 under runAsNonRoot. Use another id, or set runAsNonRoot to false.';
  return [finding('conflicting-props', path, message)];
}

/** Checks the user's additions to a pod, alone and against the construct's own parts. */
export function checkPod(identity: Identity, own: OwnPod, options: ProxyPodOptions = {}): ProxyFinding[] {
  const namesOf = (items: readonly Wire[] = []): string[] => items.map(({ name }) => name);
  const volumes = withPaths(options.volumes, 'pod.volumes').map(([{ name }, at]) => [name, `${at}.name`] as const);
  const mounts: readonly Wire[] = own.container.volumeMounts;
  const volumeNames = [...new Set(namesOf([...own.volumes, ...mounts, ...(options.volumes ?? [])]))];
  const fixedMounts = mounts.filter(({ name }) => !SCRATCH_VOLUMES.includes(name)).map(({ mountPath }) => mountPath);
  const containers = [
    ...withPaths(options.sidecars, 'pod.sidecars'),
    ...withPaths(options.initContainers, 'pod.initContainers'),
  ];

  return [
    ...withPaths(own.imagePullSecrets, 'imagePullSecrets').flatMap(([name, at]) => checkName(name, 'subdomain', at)),
    ...checkUnique(withPaths(own.imagePullSecrets, 'imagePullSecrets'), 'pull secret'),
    ...checkLabels(options.labels, 'pod.labels'),
    ...checkSelectorKept(options.labels, identity.selectorLabels, 'pod.labels'),
    ...checkAnnotations(options.annotations, 'pod.annotations'),
    ...checkName(options.serviceAccountName, 'subdomain', 'pod.serviceAccountName'),
    ...checkEnv(options.env, 'pod.env', namesOf(own.container.env)),
    ...volumes.flatMap(([name, at]) => checkName(name, 'label', at)),
    ...checkUnique(volumes, 'volume', namesOf([...own.volumes, ...mounts])),
    ...checkMounts(options.volumeMounts, 'pod.volumeMounts', volumeNames, fixedMounts),
    ...checkUnique(
      containers.map(([{ name }, at]) => [name, `${at}.name`]),
      'container',
      namesOf([own.container, ...own.initContainers]),
    ),
    ...containers.flatMap(([container, at]) => checkContainer(container, at, volumeNames)),
    ...checkScheduling(options),
    ...checkUser(options),
  ];
}
