import { suggest } from '../../findings/nearest';
import type { AlgorithmKind, AlgorithmModel } from '../../model/algorithm';
import type { AlgorithmUse } from '../../model/algorithm-uses';
import { parseSecretMarker, type Secret } from '../../model/secret';
import { ALGORITHMS, type AlgorithmSpec, algorithmSpec, propSpec } from '../algorithms';
import { speaks } from '../dialect';
import { within } from '../release';
import { type Context, hidesASecret, namesASecret, readSecret } from './context';
import type { Field } from './field';
import { type Expected, readProp } from './props';
import { misspelling, unknownTypeEffect } from './types';

/** A context that collects the algorithms which nothing names, since the proxy starts those too. */
export interface RuleContext extends Context {
  readonly unused: AlgorithmUse[];
}

const DEFAULTS: Partial<Record<AlgorithmKind, string>> = {
  loadBalancer: 'uses ROUND_ROBIN, and ignores the props',
  keyGenerator: 'uses SNOWFLAKE, and ignores the props',
};

/** Any other prop of an unknown encryptor could be its key. */
const OPEN_ENCRYPTOR_PROP = /(mode|padding|algorithm|algorithm.?name|charset|encoding|length|size)$/i;

function expected(kind: AlgorithmKind, spec: AlgorithmSpec | undefined, name: string, context: Context): Expected {
  const known = propSpec(spec, name);
  if (known) return { kind: known.type.kind, secret: known.secret };
  if (spec && kind === 'loadBalancer') return { kind: 'integer' };
  const suspect = namesASecret(name) || (kind === 'encryptor' && !OPEN_ENCRYPTOR_PROP.test(name));
  return { secret: suspect && !context.resolveMarker };
}

/** In some releases SIMPLE_HINT ignores its props, and is what later ones call SQL_HINT. */
function readHint(field: Field, { release }: Context): AlgorithmModel {
  const type = field.get('type');
  if (type.text()?.toUpperCase() === 'SQL_HINT')
    type.report('other-release', `Release ${release} has no SQL_HINT, and does not start. Write SIMPLE_HINT.`);
  field.get('props').settle();
  return { type: 'SQL_HINT', props: {}, secretProps: {} };
}

function readAlgorithm(field: Field, kind: AlgorithmKind, context: Context): AlgorithmModel {
  const type = field.get('type').text() ?? '';
  if (kind === 'shadow' && speaks(context.release, 'sqlHintAsSimpleHint') && /^(SIMPLE|SQL)_HINT$/i.test(type))
    return readHint(field, context);
  const spec = algorithmSpec(kind, type);
  const props: [string, string][] = [];
  const secretProps: [string, Secret][] = [];
  for (const [name, entry] of field.get('props').entries()) {
    const expectation = expected(kind, spec, name, context);
    const value = readProp(entry, name, expectation);
    if (value === undefined) continue;
    if (
      (expectation.secret && value !== '') ||
      parseSecretMarker(value) ||
      (!expectation.kind && hidesASecret(value, context))
    )
      secretProps.push([name, readSecret(value, context)]);
    else props.push([name, value]);
  }
  // The library refuses a type that the release lacks, unless the app said that a jar supplies it.
  const custom = !spec || (context.resolveMarker !== undefined && !within(context.release, spec));
  return {
    type: spec ? type.toUpperCase() : type,
    props: Object.fromEntries(props),
    secretProps: Object.fromEntries(secretProps),
    ...(custom && { custom }),
  };
}

/** A rule's map of named algorithms, such as `shardingAlgorithms`. */
export class DeclaredAlgorithms {
  private readonly declared: Map<string, { field: Field; algorithm: AlgorithmModel }>;
  private readonly used = new Set<string>();

  constructor(
    private readonly section: Field,
    private readonly kind: AlgorithmKind,
    private readonly context: RuleContext,
  ) {
    this.declared = new Map(
      section.entries().map(([name, field]) => [name, { field, algorithm: readAlgorithm(field, kind, context) }]),
    );
  }

  /** The algorithm that `reference` names. Findings about its prop path are then placed at the declaration. */
  public resolve(reference: Field): AlgorithmModel {
    const name = reference.text();
    const declaration = name === undefined ? undefined : this.declared.get(name);
    if (name !== undefined && declaration) {
      this.used.add(name);
      reference.reading.record(reference.prop, declaration.field.node!);
      this.checkSpelling(declaration.field, declaration.algorithm, reference.prop);
      return declaration.algorithm;
    }
    const { trail } = this.section;
    if (name === undefined) {
      reference.report('missing-value', `${reference.trail} is missing. Name an algorithm of ${trail}.`);
    } else {
      const fix = this.declared.size > 0 ? suggest(name, this.declared.keys()) : 'Declare it there.';
      reference.report('unknown-reference', `The algorithm "${name}" is not declared in ${trail}. ${fix}`);
    }
    // Like a plug-in, it decides nothing, so that no further finding follows from it.
    return { type: name ?? 'MISSING', props: {}, secretProps: {}, custom: true };
  }

  /** Called once the rule has been read. */
  public finish(): void {
    for (const [name, { field, algorithm }] of this.declared) {
      if (this.used.has(name)) continue;
      this.context.unused.push({ algorithm, kind: this.kind, path: field.prop });
      field.leaveOut('nothing uses it.');
    }
  }

  private checkSpelling(field: Field, { type, custom }: AlgorithmModel, prop: string): void {
    const { release, resolveMarker } = this.context;
    if (!custom || resolveMarker) return;
    const builtIn = Object.entries(ALGORITHMS[this.kind]).filter(([, spec]) => within(release, spec));
    const meant = misspelling(
      type,
      builtIn.map(([name]) => name),
    );
    if (!meant) return;
    const effect = unknownTypeEffect(release, DEFAULTS[this.kind]);
    const message = `"${type}" is not a built-in type. Unless a plug-in supplies it, ${effect}. Did you mean "${meant}"?`;
    field.reading.report('misspelt-type', field.get('type').place, message, prop);
  }
}
