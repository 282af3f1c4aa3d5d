import type { AlgorithmKind } from '../../model/algorithm';
import { type PropValue, milliseconds, seconds } from '../../readers/props';
import { memberOf } from './typed';

/** An argument from the text of a prop, or nothing if the factory cannot take that text. */
type Convert = (text: string) => PropValue;

/** A prop of the algorithm. One with no `convert` is a Credential. */
export type Parameter = readonly [prop: string, convert?: Convert];

export interface Factory {
  readonly name: string;
  readonly args?: readonly Parameter[];
  readonly options?: Readonly<Record<string, Parameter>>;
  /** The options that must be given. */
  readonly required?: readonly string[];
  /** Takes all other props: as the first argument, or as the option `props`. */
  readonly rest?: { readonly convert: Convert; readonly as: 'argument' | 'props' };
}

const text: Convert = (value) => value;
const number = (value: string): number | undefined =>
  /^-?\d{1,15}(\.\d{1,9})?$/.test(value) && !/^-?0\d/.test(value) ? Number(value) : undefined;
const whole = (value: string): number | undefined => (value.includes('.') ? undefined : number(value));
const flag: Convert = (value) => (/^(true|false)$/i.test(value) ? value.toLowerCase() === 'true' : undefined);
const texts = (value: string): string[] => value.split(',');
const wholes: Convert = (value) => {
  const numbers = texts(value).map((each) => whole(each.trim()));
  return numbers.includes(undefined) ? undefined : numbers;
};
const member =
  (enumName: string): Convert =>
  (value) =>
    memberOf(enumName, value);

const EXPRESSION: Parameter = ['algorithm-expression', text];
const RANGE_QUERY = { allowRangeQuery: ['allow-range-query-with-inline-sharding', flag] } as const;
const COUNT: Parameter = ['sharding-count', whole];
const DATES = { datetimeLower: ['datetime-lower', text], datetimeUpper: ['datetime-upper', text] } as const;
const REPLACE_CHAR = { replaceChar: ['replace-char', text] } as const;
const FIRST_LAST = {
  args: [
    ['first-n', whole],
    ['last-m', whole],
  ],
  options: REPLACE_CHAR,
} as const;
const FROM_TO = {
  args: [
    ['from-x', whole],
    ['to-y', whole],
  ],
  options: REPLACE_CHAR,
} as const;
const SPECIAL_CHARS = { args: [['special-chars', text]], options: REPLACE_CHAR } as const;
const COLUMN_MATCH: Parameter[] = [
  ['column', text],
  ['operation', member('ShadowOperation')],
];

export type Family = AlgorithmKind | 'autoSharding';

/** For each value class, the factory of each built-in type. */
export const FACTORIES: Readonly<Record<Family, readonly [className: string, Readonly<Record<string, Factory>>]>> = {
  sharding: [
    'ShardingAlgorithm',
    {
      INLINE: { name: 'inline', args: [EXPRESSION], options: RANGE_QUERY },
      INTERVAL: {
        name: 'interval',
        options: {
          datetimePattern: ['datetime-pattern', text],
          ...DATES,
          shardingSuffixPattern: ['sharding-suffix-pattern', text],
          datetimeIntervalAmount: ['datetime-interval-amount', whole],
          datetimeIntervalUnit: ['datetime-interval-unit', member('ShardingIntervalUnit')],
        },
        required: ['datetimePattern', 'datetimeLower', 'shardingSuffixPattern'],
      },
      COMPLEX_INLINE: {
        name: 'complexInline',
        args: [EXPRESSION],
        options: { shardingColumns: ['sharding-columns', texts], ...RANGE_QUERY },
      },
      HINT_INLINE: { name: 'hintInline', args: [EXPRESSION] },
      CLASS_BASED: {
        name: 'classBased',
        args: [
          ['strategy', member('ClassBasedStrategy')],
          ['algorithmClassName', text],
        ],
        rest: { convert: text, as: 'props' },
      },
    },
  ],
  autoSharding: [
    'AutoShardingAlgorithm',
    {
      MOD: {
        name: 'mod',
        args: [COUNT],
        options: {
          startOffset: ['start-offset', whole],
          stopOffset: ['stop-offset', whole],
          zeroPadding: ['zero-padding', flag],
        },
      },
      HASH_MOD: { name: 'hashMod', args: [COUNT] },
      VOLUME_RANGE: {
        name: 'volumeRange',
        options: {
          rangeLower: ['range-lower', whole],
          rangeUpper: ['range-upper', whole],
          shardingVolume: ['sharding-volume', whole],
        },
        required: ['rangeLower', 'rangeUpper', 'shardingVolume'],
      },
      BOUNDARY_RANGE: { name: 'boundaryRange', args: [['sharding-ranges', wholes]] },
      AUTO_INTERVAL: {
        name: 'autoInterval',
        options: { ...DATES, shardingInterval: ['sharding-seconds', (value) => seconds(whole(value))] },
        required: ['datetimeLower', 'datetimeUpper', 'shardingInterval'],
      },
    },
  ],
  keyGenerator: [
    'KeyGenerator',
    {
      SNOWFLAKE: {
        name: 'snowflake',
        options: {
          maxVibrationOffset: ['max-vibration-offset', whole],
          maxTolerateTimeDifference: [
            'max-tolerate-time-difference-milliseconds',
            (value) => milliseconds(whole(value)),
          ],
        },
      },
      UUID: { name: 'uuid' },
      NANOID: { name: 'nanoId' },
    },
  ],
  auditor: ['ShardingAuditor', { DML_SHARDING_CONDITIONS: { name: 'dmlShardingConditions' } }],
  loadBalancer: [
    'LoadBalancer',
    {
      ROUND_ROBIN: { name: 'roundRobin' },
      RANDOM: { name: 'random' },
      WEIGHT: { name: 'weight', rest: { convert: number, as: 'argument' } },
    },
  ],
  encryptor: [
    'Encryptor',
    {
      AES: {
        name: 'aes',
        args: [['aes-key-value']],
        options: { digestAlgorithmName: ['digest-algorithm-name', text] },
      },
      MD5: { name: 'md5', options: { salt: ['salt'] } },
      RC4: { name: 'rc4', args: [['rc4-key-value']] },
      SM3: { name: 'sm3', options: { salt: ['sm3-salt'] } },
      SM4: {
        name: 'sm4',
        args: [['sm4-key']],
        options: {
          mode: ['sm4-mode', member('Sm4Mode')],
          padding: ['sm4-padding', member('Sm4Padding')],
          iv: ['sm4-iv'],
        },
      },
      CHAR_DIGEST_LIKE: {
        name: 'charDigestLike',
        options: { delta: ['delta', whole], mask: ['mask', whole], start: ['start', whole], dict: ['dict'] },
      },
    },
  ],
  mask: [
    'MaskAlgorithm',
    {
      MD5: { name: 'md5', options: { salt: ['salt'] } },
      KEEP_FIRST_N_LAST_M: { name: 'keepFirstNLastM', ...FIRST_LAST },
      MASK_FIRST_N_LAST_M: { name: 'maskFirstNLastM', ...FIRST_LAST },
      KEEP_FROM_X_TO_Y: { name: 'keepFromXToY', ...FROM_TO },
      MASK_FROM_X_TO_Y: { name: 'maskFromXToY', ...FROM_TO },
      MASK_BEFORE_SPECIAL_CHARS: { name: 'maskBeforeSpecialChars', ...SPECIAL_CHARS },
      MASK_AFTER_SPECIAL_CHARS: { name: 'maskAfterSpecialChars', ...SPECIAL_CHARS },
      GENERIC_TABLE_RANDOM_REPLACE: {
        name: 'genericTableRandomReplace',
        options: {
          uppercaseLetterCodes: ['uppercase-letter-codes', texts],
          lowercaseLetterCodes: ['lowercase-letter-codes', texts],
          digitalCodes: ['digital-codes', texts],
          specialCodes: ['special-codes', texts],
        },
      },
    },
  ],
  shadow: [
    'ShadowAlgorithm',
    {
      VALUE_MATCH: { name: 'valueMatch', args: [...COLUMN_MATCH, ['value', text]] },
      REGEX_MATCH: { name: 'regexMatch', args: [...COLUMN_MATCH, ['regex', text]] },
      SQL_HINT: { name: 'sqlHint' },
      SIMPLE_HINT: { name: 'simpleHint', rest: { convert: text, as: 'argument' } },
    },
  ],
};
