import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fieldOf } from './environment';
import { type Objects, refuseOthers } from './objects';

export interface Volume {
  /** The folder on this machine. */
  path: string;
  readOnly: boolean;
}

interface ProjectedFile {
  path: string;
  content: Buffer | string;
  mode?: number;
}

function filesOf(source: any, pod: any, objects: Objects): ProjectedFile[] {
  refuseOthers(source, 'a volume', ['secret', 'configMap', 'downwardAPI']);
  if (source.downwardAPI) {
    return source.downwardAPI.items.map((item: any) => ({ ...item, content: fieldOf(pod, item.fieldRef.fieldPath) }));
  }
  const kind = source.secret ? 'Secret' : 'ConfigMap';
  const { secretName, name = secretName, items, optional } = source.secret ?? source.configMap;
  const data = objects.dataOf(kind, pod.metadata.namespace, name, optional);
  if (!items) return [...data].map(([path, content]) => ({ path, content }));
  return items.flatMap((item: any) => {
    if (data.has(item.key)) return [{ ...item, content: data.get(item.key) }];
    if (optional) return [];
    throw new Error(`${kind.toLowerCase()} "${name}": references non-existent ${kind.toLowerCase()} key: ${item.key}`);
  });
}

/**
 * The kubelet's files belong to root, and here every file belongs to the container's user. So the owner gets the
 * rights that this user would have: the group's under an `fsGroup`, which adds read access, and otherwise anybody's.
 */
function modeAsSeen(mode: number, pod: any) {
  const rights = pod.spec.securityContext?.fsGroup === undefined ? mode & 0o7 : ((mode >> 3) & 0o7) | 0o4;
  return (rights << 6) | (mode & 0o77);
}

/** Writes files as the kubelet does: behind `..data`, with a link for each top-level name. */
function project(folder: string, files: ProjectedFile[], defaultMode: number, pod: any) {
  mkdirSync(join(folder, '..files'));
  symlinkSync('..files', join(folder, '..data'));
  for (const { path, content, mode = defaultMode } of files) {
    const file = join(folder, '..files', path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    chmodSync(file, modeAsSeen(mode, pod));
  }
  for (const name of new Set(files.map(({ path }) => path.split('/')[0]))) {
    symlinkSync(join('..data', name), join(folder, name));
  }
}

/** Makes the volumes of a pod under `folder`. Claims go under `claims`, and outlive the pod. */
export function makeVolumes(pod: any, objects: Objects, folder: string, claims: string) {
  const volumes = new Map<string, Volume>();
  for (const { name, ...source } of pod.spec.volumes ?? []) {
    const claim = source.persistentVolumeClaim;
    const path = claim ? join(claims, pod.metadata.namespace, claim.claimName) : join(folder, name);
    mkdirSync(path, { recursive: true });
    if (claim) {
      // A new disk belongs to root.
      chmodSync(path, modeAsSeen(pod.spec.securityContext?.fsGroup === undefined ? 0o755 : 0o775, pod));
    } else if (!source.emptyDir) {
      const files = (source.projected?.sources ?? [source]).flatMap((each: any) => filesOf(each, pod, objects));
      project(path, files, (Object.values(source)[0] as any).defaultMode ?? 0o644, pod);
    }
    volumes.set(name, { path, readOnly: claim ? claim.readOnly === true : !source.emptyDir });
  }
  return volumes;
}
