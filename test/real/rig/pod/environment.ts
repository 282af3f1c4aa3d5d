import { type Objects, refuseOthers } from './objects';

/** The kubelet's expansion: `$(NAME)` where NAME is set, and `$$` for one dollar. */
export function expand(text: string, env: Map<string, string>) {
  return text.replace(/\$\$|\$\(([^)]*)\)/g, (match, name) => (match === '$$' ? '$' : (env.get(name) ?? match)));
}

/** A field of the pod, as the downward API gives it. */
export function fieldOf(pod: any, fieldPath: string): string {
  const [, map, key] = /^metadata\.(labels|annotations)\['(.+)'\]$/.exec(fieldPath) ?? [];
  if (map) return pod.metadata[map]?.[key] ?? '';
  const value = fieldPath.split('.').reduce((parent, name) => parent?.[name], pod);
  if (typeof value !== 'string') throw new Error(`The pod runner does not support the field ${fieldPath}.`);
  return value;
}

function valueFrom(source: any, pod: any, objects: Objects) {
  refuseOthers(source, 'valueFrom', ['fieldRef', 'secretKeyRef', 'configMapKeyRef']);
  if (source.fieldRef) return fieldOf(pod, source.fieldRef.fieldPath);
  const kind = source.secretKeyRef ? 'Secret' : 'ConfigMap';
  const { name, key, optional } = source.secretKeyRef ?? source.configMapKeyRef;
  const value = objects.dataOf(kind, pod.metadata.namespace, name, optional).get(key);
  if (!value && !optional) throw new Error(`couldn't find key ${key} in ${kind} ${pod.metadata.namespace}/${name}`);
  return value?.toString();
}

/** The variables that a container declares, in order. */
export function environmentOf(container: any, pod: any, objects: Objects) {
  const env = new Map<string, string>();
  for (const { prefix = '', secretRef, configMapRef } of container.envFrom ?? []) {
    const { name, optional } = secretRef ?? configMapRef;
    const data = objects.dataOf(secretRef ? 'Secret' : 'ConfigMap', pod.metadata.namespace, name, optional);
    for (const [key, value] of data) env.set(prefix + key, value.toString());
  }
  for (const variable of container.env ?? []) {
    const value = variable.valueFrom ? valueFrom(variable.valueFrom, pod, objects) : expand(variable.value ?? '', env);
    if (value !== undefined) env.set(variable.name, value);
  }
  return env;
}
