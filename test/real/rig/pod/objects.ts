import { parseAllDocuments } from 'yaml';

/** The Kubernetes objects that have been applied. As in a cluster, an object stays until one of its name replaces it. */
export class Objects {
  private readonly byKey = new Map<string, any>();

  apply(yaml: string) {
    // kubectl reads YAML 1.1.
    for (const document of parseAllDocuments(yaml, { version: '1.1' })) {
      if (document.errors.length > 0) throw document.errors[0];
      const object = document.toJS();
      if (object) this.add(object);
    }
  }

  add(object: any) {
    object.metadata.namespace ??= 'default';
    this.byKey.set(`${object.kind}/${object.metadata.namespace}/${object.metadata.name}`, object);
  }

  ofKind(...kinds: string[]) {
    return [...this.byKey.values()].filter((object) => kinds.includes(object.kind));
  }

  /** The one object of these kinds that is called `name` or `namespace/name`. */
  named(name: string, ...kinds: string[]) {
    const found = this.ofKind(...kinds).filter(({ metadata }) =>
      [metadata.name, `${metadata.namespace}/${metadata.name}`].includes(name),
    );
    if (found.length !== 1)
      throw new Error(`${found.length} objects of kind ${kinds.join(' or ')} are called "${name}".`);
    return found[0];
  }

  /** The keys and bytes of a Secret or a ConfigMap. Where it is missing, this fails in the kubelet's words. */
  dataOf(kind: 'Secret' | 'ConfigMap', namespace: string, name: string, optional = false) {
    const object = this.byKey.get(`${kind}/${namespace}/${name}`);
    if (!object && !optional) throw new Error(`${kind.toLowerCase()} "${name}" not found`);
    const [encoded, plain] =
      kind === 'Secret' ? [object?.data, object?.stringData] : [object?.binaryData, object?.data];
    const decode = (data: Record<string, string> = {}, encoding: BufferEncoding) =>
      Object.entries(data).map(([key, value]) => [key, Buffer.from(value, encoding)] as const);
    return new Map([...decode(encoded, 'base64'), ...decode(plain, 'utf8')]);
  }
}

/** Fails on a field that the runner would otherwise pass over in silence. */
export function refuseOthers(object: object, what: string, known: string[]) {
  const others = Object.keys(object).filter((key) => !known.includes(key));
  if (others.length > 0) throw new Error(`The pod runner does not support ${others.join(', ')} in ${what}.`);
}
