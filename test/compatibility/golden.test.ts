import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { callJson, folderOf } from '../cli/call';
import { synthExample } from '../examples';

/** What a released library synthesized from the example of the same name. These files are never rewritten. */
const GOLDEN = join(__dirname, 'golden');
const FILES = readdirSync(GOLDEN, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.yaml'));

/** What Kubernetes cannot change in place, or what holds data. A hashed name changes with its content by design. */
function anchorsOf(yaml: string) {
  return parseAllDocuments(yaml).map((document) => {
    const { kind, metadata, spec = {}, data = {}, immutable } = document.toJS();
    const { selector, podSelector, serviceName, podManagementPolicy, volumeClaimTemplates, ports } = spec;
    const name = immutable ? metadata.name.replace(/-[0-9a-f]{10}$/, '') : metadata.name;
    const registry = Object.values<string>(data).flatMap(
      (text) => text.match(/^ +(namespace|server-lists): .*/gm) ?? [],
    );
    return {
      kind,
      namespace: metadata.namespace,
      name,
      selector,
      podSelector,
      serviceName,
      podManagementPolicy,
      volumeClaimTemplates,
      ports,
      registry,
    };
  });
}

test('there are golden manifests', () => expect(FILES).toContain(join('format-1', 'production-cluster.yaml')));

describe.each(FILES)('%s', (file) => {
  const path = join(GOLDEN, file);
  const golden = readFileSync(path, 'utf8');
  const synthesize = () => synthExample(basename(file, '.yaml'));

  test('its objects keep their names, selectors, claims and place in the registry', async () => {
    expect(anchorsOf(await synthesize())).toEqual(expect.arrayContaining(anchorsOf(golden)));
  });

  test("plan finds no change from it to today's output, and does find a back end that has moved", async () => {
    const today = await synthesize();
    expect(await callJson(['plan', path, folderOf({ 'today.yaml': today })])).toMatchObject({ code: 0, changes: [] });
    const moved = folderOf({ 'moved.yaml': today.replace('jdbc:mysql://', 'jdbc:mysql://other-') });
    expect((await callJson(['plan', path, moved])).code).toBe(1);
  });
});
