import type { AlgorithmKind } from '../model/algorithm';
import type { Role } from '../model/algorithm-uses';
import { DIALECT } from './dialect';
import { FEATURES } from './features';
import type { Span } from './release';
import {
  ANY,
  BOOLEAN,
  CHARACTER,
  CHARACTERS,
  int,
  INTEGERS,
  long,
  oneOf,
  REGEX,
  TEXT,
  type ValueType,
} from './value-types';

export interface AlgorithmPropSpec extends Span {
  readonly type: ValueType;
  /** The releases that refuse to start without it. `{}` is all of them. */
  readonly required?: Span;
  /** The value that a release without the prop behaves as. */
  readonly implied?: string;
  /** The releases that refuse 0. */
  readonly positive?: Span;
  readonly secret?: true;
}

export interface AlgorithmSpec extends Span {
  readonly props?: Readonly<Record<string, AlgorithmPropSpec>>;
  /** It takes props under names that the user chooses, or that are not checked. */
  readonly open?: true;
  /** The releases that start with it, but in which it does not work. */
  readonly broken?: Span & {
    readonly effect: string;
    readonly when?: readonly [prop: string, value: string];
    /** A file that was written for those releases may well mean what they do. */
    readonly spareExistingFiles?: true;
  };
  /** Two props of which the first must not be above the second, and the releases that refuse that. */
  readonly ordered?: Span & { readonly low: string; readonly high: string };
  /** The places that it fits, each with the releases in which it does. */
  readonly roles?: Readonly<Partial<Record<Role, readonly Span[]>>>;
}

const required = (type: ValueType): AlgorithmPropSpec => ({ type, required: {} });

const ALWAYS: Span[] = [{}];
const AUTO: AlgorithmSpec['roles'] = { auto: ALWAYS, standard: [FEATURES.autoAlgorithmsInTables] };
const RANGE_QUERY = { 'allow-range-query-with-inline-sharding': { type: BOOLEAN } };
const CHRONO_UNITS =
  'NANOS MICROS MILLIS SECONDS MINUTES HOURS HALF_DAYS DAYS WEEKS MONTHS YEARS DECADES CENTURIES MILLENNIA';
const COSID_SHARDING: AlgorithmSpec = { to: '5.4.0', open: true, roles: { standard: ALWAYS } };

const SHARDING: Record<string, AlgorithmSpec> = {
  INLINE: { roles: { standard: ALWAYS }, props: { 'algorithm-expression': required(TEXT), ...RANGE_QUERY } },
  INTERVAL: {
    roles: { standard: ALWAYS },
    props: {
      'datetime-pattern': required(TEXT),
      'datetime-lower': required(TEXT),
      'datetime-upper': { type: TEXT },
      'sharding-suffix-pattern': required(TEXT),
      'datetime-interval-amount': { type: int(1) },
      'datetime-interval-unit': { type: oneOf(...CHRONO_UNITS.split(' ')) },
    },
  },
  COMPLEX_INLINE: {
    roles: { complex: ALWAYS },
    props: { 'algorithm-expression': required(TEXT), 'sharding-columns': { type: ANY }, ...RANGE_QUERY },
  },
  HINT_INLINE: { roles: { hint: ALWAYS }, props: { 'algorithm-expression': { type: TEXT } } },
  CLASS_BASED: {
    roles: { standard: ALWAYS, complex: ALWAYS, hint: ALWAYS },
    open: true,
    props: { strategy: required(oneOf('STANDARD', 'COMPLEX', 'HINT')), algorithmClassName: required(TEXT) },
  },
  MOD: {
    roles: AUTO,
    props: {
      'sharding-count': required(int(1)),
      'start-offset': { type: int(0), from: '5.1.2', implied: '0' },
      'stop-offset': { type: int(0), from: '5.1.2', implied: '0' },
      'zero-padding': { type: BOOLEAN, from: '5.1.2', implied: 'false' },
    },
  },
  HASH_MOD: { roles: AUTO, props: { 'sharding-count': required(int(1)) } },
  VOLUME_RANGE: {
    roles: AUTO,
    props: { 'range-lower': required(long()), 'range-upper': required(long()), 'sharding-volume': required(long(1)) },
  },
  BOUNDARY_RANGE: { roles: AUTO, props: { 'sharding-ranges': required(INTEGERS) } },
  AUTO_INTERVAL: {
    roles: AUTO,
    props: {
      'datetime-lower': required(TEXT),
      'datetime-upper': required(TEXT),
      'sharding-seconds': required(long(1)),
    },
  },
  COSID_MOD: COSID_SHARDING,
  COSID_INTERVAL: COSID_SHARDING,
  COSID_INTERVAL_SNOWFLAKE: COSID_SHARDING,
};

const KEY_GENERATORS: Record<string, AlgorithmSpec> = {
  SNOWFLAKE: {
    props: {
      'max-vibration-offset': { type: int(0, 4095) },
      'max-tolerate-time-difference-milliseconds': { type: int(0) },
      'worker-id': { type: int(0, 1023) },
    },
  },
  UUID: {},
  NANOID: { from: '5.1.2', to: '5.4.0' },
  COSID: { to: '5.4.0', open: true },
  COSID_SNOWFLAKE: { to: '5.4.0', open: true },
};

const TRANSACTION_AWARE = { from: '5.1.2', to: '5.3.1' } as const;

const LOAD_BALANCERS: Record<string, AlgorithmSpec> = {
  ROUND_ROBIN: {},
  RANDOM: {},
  WEIGHT: { open: true },
  FIXED_PRIMARY: TRANSACTION_AWARE,
  FIXED_REPLICA_ROUND_ROBIN: TRANSACTION_AWARE,
  FIXED_REPLICA_RANDOM: TRANSACTION_AWARE,
  FIXED_REPLICA_WEIGHT: { ...TRANSACTION_AWARE, open: true },
  TRANSACTION_ROUND_ROBIN: TRANSACTION_AWARE,
  TRANSACTION_RANDOM: TRANSACTION_AWARE,
  TRANSACTION_WEIGHT: { ...TRANSACTION_AWARE, open: true },
};

const KEY: AlgorithmPropSpec = { ...required(TEXT), secret: true };
const UNTYPED_ENCRYPTORS: Span[] = [{ to: '5.3.2' }];

const ENCRYPTORS: Record<string, AlgorithmSpec> = {
  AES: {
    roles: { cipher: ALWAYS, assistedQuery: [...UNTYPED_ENCRYPTORS, { from: '5.5.0' }] },
    props: {
      'aes-key-value': KEY,
      'digest-algorithm-name': {
        type: oneOf(
          'SHA-1',
          'SHA1',
          'SHA',
          'SHA-224',
          'SHA-256',
          'SHA-384',
          'SHA-512',
          'SHA-512/224',
          'SHA-512/256',
          'SHA3-224',
          'SHA3-256',
          'SHA3-384',
          'SHA3-512',
          'MD2',
          'MD5',
        ),
        from: '5.4.0',
        required: { from: '5.5.1' },
        implied: 'SHA-1',
      },
    },
  },
  MD5: {
    roles: { cipher: UNTYPED_ENCRYPTORS, assistedQuery: ALWAYS },
    props: { salt: { type: ANY, from: '5.3.1', secret: true } },
  },
  RC4: { to: '5.4.0', roles: { cipher: ALWAYS, assistedQuery: UNTYPED_ENCRYPTORS }, props: { 'rc4-key-value': KEY } },
  SM3: {
    to: '5.4.0',
    roles: { cipher: ALWAYS, assistedQuery: UNTYPED_ENCRYPTORS },
    props: { 'sm3-salt': { type: ANY, secret: true } },
  },
  SM4: {
    broken: {
      to: '5.1.1',
      when: ['sm4-mode', 'CBC'],
      effect: 'in CBC mode drops its iv, so what it stores cannot be read',
    },
    to: '5.4.0',
    roles: { cipher: ALWAYS, assistedQuery: UNTYPED_ENCRYPTORS },
    props: {
      'sm4-key': KEY,
      'sm4-mode': required(oneOf('ECB', 'CBC')),
      'sm4-padding': required(oneOf('PKCS5Padding', 'PKCS7Padding')),
      'sm4-iv': { type: TEXT, secret: true },
    },
  },
  CHAR_DIGEST_LIKE: {
    from: '5.3.0',
    to: '5.4.0',
    roles: { likeQuery: ALWAYS },
    props: { delta: { type: int() }, mask: { type: int() }, start: { type: int() }, dict: { type: ANY } },
  },
};

const POSITION: AlgorithmPropSpec = { ...required(int(0)), positive: { from: '5.4.0' } };
const REPLACE_CHAR = { 'replace-char': required(CHARACTER) };
const FIRST_N_LAST_M: AlgorithmSpec = {
  from: '5.3.1',
  props: { 'first-n': POSITION, 'last-m': POSITION, ...REPLACE_CHAR },
};
const FROM_X_TO_Y: AlgorithmSpec = {
  from: '5.3.1',
  ordered: { low: 'from-x', high: 'to-y', from: '5.4.0' },
  props: { 'from-x': POSITION, 'to-y': POSITION, ...REPLACE_CHAR },
};
const SPECIAL_CHARS: AlgorithmSpec = { from: '5.3.1', props: { 'special-chars': required(TEXT), ...REPLACE_CHAR } };

const MASKS: Record<string, AlgorithmSpec> = {
  MD5: { from: '5.3.1', props: { salt: { type: ANY, secret: true } } },
  KEEP_FIRST_N_LAST_M: FIRST_N_LAST_M,
  MASK_FIRST_N_LAST_M: FIRST_N_LAST_M,
  KEEP_FROM_X_TO_Y: FROM_X_TO_Y,
  MASK_FROM_X_TO_Y: FROM_X_TO_Y,
  MASK_BEFORE_SPECIAL_CHARS: SPECIAL_CHARS,
  MASK_AFTER_SPECIAL_CHARS: SPECIAL_CHARS,
  GENERIC_TABLE_RANDOM_REPLACE: {
    from: '5.3.2',
    props: {
      'uppercase-letter-codes': { type: CHARACTERS },
      'lowercase-letter-codes': { type: CHARACTERS },
      'digital-codes': { type: CHARACTERS },
      'special-codes': { type: CHARACTERS },
    },
  },
  TELEPHONE_RANDOM_REPLACE: { from: '5.3.1', to: '5.4.0', open: true },
  PERSONAL_IDENTITY_NUMBER_RANDOM_REPLACE: { from: '5.3.1', to: '5.4.0', open: true },
  MILITARY_IDENTITY_NUMBER_RANDOM_REPLACE: { from: '5.3.1', to: '5.4.0', open: true },
  LANDLINE_NUMBER_RANDOM_REPLACE: { from: '5.3.2', to: '5.4.0', open: true },
  UNIFIED_CREDIT_CODE_RANDOM_REPLACE: { from: '5.3.2', to: '5.4.0', open: true },
};

const COLUMN_MATCH = { column: required(TEXT), operation: required(oneOf('insert', 'update', 'delete', 'select')) };

const SHADOWS: Record<string, AlgorithmSpec> = {
  VALUE_MATCH: { props: { ...COLUMN_MATCH, value: required(ANY) } },
  REGEX_MATCH: { props: { ...COLUMN_MATCH, regex: required(REGEX) } },
  SQL_HINT: {
    from: '5.3.0',
    broken: { from: '5.5.0', to: '5.5.0', effect: 'never sees the hint, so test traffic goes to production' },
    roles: { defaultShadow: ALWAYS },
  },
  SIMPLE_HINT: {
    to: '5.3.1',
    broken: {
      ...DIALECT.sqlHintAsSimpleHint,
      effect: 'ignores its pairs and acts as sqlHint(), so test traffic can go to production',
      spareExistingFiles: true,
    },
    open: true,
    roles: { defaultShadow: ALWAYS },
  },
};

/** Every algorithm that some release has built in, by kind and type. */
export const ALGORITHMS: Readonly<Record<AlgorithmKind, Readonly<Record<string, AlgorithmSpec>>>> = {
  sharding: SHARDING,
  keyGenerator: KEY_GENERATORS,
  auditor: { DML_SHARDING_CONDITIONS: { from: '5.2.0' } },
  loadBalancer: LOAD_BALANCERS,
  encryptor: ENCRYPTORS,
  mask: MASKS,
  shadow: SHADOWS,
};

/** What is known of a type, which the proxy matches in any case. Nothing for a plug-in. */
export function algorithmSpec(kind: AlgorithmKind, type: string): AlgorithmSpec | undefined {
  const name = type.toUpperCase();
  return Object.hasOwn(ALGORITHMS[kind], name) ? ALGORITHMS[kind][name] : undefined;
}

export function propSpec(spec: AlgorithmSpec | undefined, name: string): AlgorithmPropSpec | undefined {
  return spec?.props && Object.hasOwn(spec.props, name) ? spec.props[name] : undefined;
}
