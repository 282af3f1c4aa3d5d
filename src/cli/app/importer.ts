import type { AlgorithmModel } from '../../model/algorithm';
import type { Secret } from '../../model/secret';
import type { Examined } from '../../readers/examine';
import { Expression, factory, type Props, type PropValue, someOf } from '../../readers/props';
import { algorithmSpec, propSpec } from '../../releases/algorithms';
import type { Note } from '../../releases/read/reading';
import { type Release, within } from '../../releases/release';
import { FACTORIES, type Factory, type Family, type Parameter } from './algorithm-factories';
import type { Credentials, Wanted } from './credentials';

/** The call of a built-in's factory, unless it cannot take every prop. */
function callFactory(
  className: string,
  { name, args = [], options = {}, required = [], rest }: Factory,
  plain: Map<string, string>,
  secret: Map<string, Expression>,
): Expression | undefined {
  const [plainLeft, secretLeft] = [new Map(plain), new Map(secret)];
  const take = ([prop, convert]: Parameter): PropValue => {
    const value = convert ? (plain.has(prop) ? convert(plain.get(prop)!) : undefined) : secret.get(prop);
    if (value !== undefined) (convert ? plainLeft : secretLeft).delete(prop);
    return value;
  };
  const positional = args.map(take);
  const named: Record<string, PropValue> = Object.fromEntries(
    Object.entries(options).map(([option, parameter]) => [option, take(parameter)]),
  );
  if (rest) {
    const others = Object.fromEntries([...plainLeft.keys()].map((prop) => [prop, take([prop, rest.convert])]));
    if (rest.as === 'argument') positional.unshift(others);
    else named.props = someOf(others);
  }
  const complete = !positional.includes(undefined) && required.every((option) => named[option] !== undefined);
  return complete && plainLeft.size + secretLeft.size === 0
    ? factory(`${className}.${name}`, positional, named)
    : undefined;
}

/** The state of one proxy's import: its notes, its Credentials, and the algorithms that it has made. */
export class Importer {
  public readonly notes: Note[];
  public readonly release: Release;
  private readonly algorithms = new Map<AlgorithmModel, Partial<Record<Family, Expression>>>();

  constructor(
    public readonly examined: Examined,
    private readonly credentials: Credentials,
  ) {
    this.notes = examined.notes;
    this.release = examined.installation.release;
  }

  public note(prop: string, message: string): void {
    const { file, line } = this.examined.placeOf(prop, message);
    this.notes.push({ file, line, message });
  }

  /** @param group The Secret, within those of this proxy: `users`, `registry` or a database's name. */
  public credential(
    secret: Secret | undefined,
    group: string,
    prop: string,
    wanted: Pick<Wanted, 'key' | 'purpose' | 'label' | 'sharing'>,
  ): Expression {
    const { name = 'proxy', namespace } = this.examined.installation;
    const place = this.examined.placeOf(prop, wanted.purpose);
    return this.credentials.of(secret, { ...wanted, name: `${name}-${group}`, namespace, place });
  }

  /** One expression for each declared algorithm, so that the app shares it as the file did. */
  public algorithm(algorithm: AlgorithmModel, family: Family, database: string, prop: string): Expression {
    const made = this.algorithms.get(algorithm) ?? {};
    this.algorithms.set(algorithm, made);
    return (made[family] ??= this.makeAlgorithm(algorithm, family, database, prop));
  }

  private makeAlgorithm(
    { type, props, secretProps }: AlgorithmModel,
    family: Family,
    database: string,
    prop: string,
  ): Expression {
    const spec = algorithmSpec(family === 'autoSharding' ? 'sharding' : family, type);
    const isKept = ([name, value]: [string, unknown]): boolean => {
      const known = propSpec(spec, name);
      if (!known || within(this.release, known)) return value !== known?.implied && !(known?.secret && value === '');
      this.note(prop, `The prop "${name}" of ${type} is left out: release ${this.release} ignores it.`);
      return false;
    };
    const plain = new Map(Object.entries(props).filter(isKept));
    const secret = new Map(
      Object.entries(secretProps)
        .filter(isKept)
        .map(([name, value]) => {
          const wanted = { key: name, purpose: `the "${name}" of ${type}`, label: name, sharing: name };
          return [name, this.credential(value, database, prop, wanted)];
        }),
    );
    const [className, factories] = FACTORIES[family];
    const builtIn =
      spec &&
      within(this.release, spec) &&
      Object.hasOwn(factories, type) &&
      callFactory(className, factories[type], plain, secret);
    // `custom()` adds nothing, so it keeps a value that a factory would imply.
    const implied = Object.entries(props).filter(([name, value]) => value === propSpec(spec, name)?.implied);
    const custom: Props = {
      props: someOf(Object.fromEntries([...plain, ...implied])),
      secretProps: someOf(Object.fromEntries(secret)),
    };
    const { name, args } = builtIn || factory(`${className}.custom`, [type], custom);
    return new Expression(name, args, `${type.toLowerCase()} ${family}`);
  }
}
