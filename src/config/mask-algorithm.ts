import { Made } from '../findings/made';
import type { AlgorithmModel } from '../model/algorithm';
import { builtIn, customAlgorithm, type CustomAlgorithmOptions } from './algorithm';
import type { Credential } from './credential';

/** Options of `MaskAlgorithm.md5`. */
export interface Md5MaskOptions {
  /**
   * Appended to the value before it is hashed.
   *
   * @default - no salt
   */
  readonly salt?: Credential;
}

/** Options of the masks that replace characters. */
export interface CharacterMaskOptions {
  /**
   * The one character that stands for a hidden one.
   *
   * @default '*'
   */
  readonly replaceChar?: string;
}

/** Options of `MaskAlgorithm.genericTableRandomReplace`. */
export interface RandomReplaceMaskOptions {
  /**
   * The characters that replace capital letters.
   *
   * @default - A to Z
   */
  readonly uppercaseLetterCodes?: string[];

  /**
   * The characters that replace small letters.
   *
   * @default - a to z
   */
  readonly lowercaseLetterCodes?: string[];

  /**
   * The characters that replace digits.
   *
   * @default - 0 to 9
   */
  readonly digitalCodes?: string[];

  /**
   * The characters that replace all others.
   *
   * @default - the characters of `~!@#$%^&*:<>|`
   */
  readonly specialCodes?: string[];
}

/** Hides part or all of a value in query results. */
export class MaskAlgorithm {
  /** The MD5 hash of the value. */
  public static md5(options: Md5MaskOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.md5', [options], () => builtIn('MD5', {}, { salt: options.salt })),
    );
  }

  /** Shows the first and last characters, and hides those between. */
  public static keepFirstNLastM(firstN: number, lastM: number, options: CharacterMaskOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.keepFirstNLastM', [firstN, lastM, options], () =>
        builtIn('KEEP_FIRST_N_LAST_M', { 'first-n': firstN, 'last-m': lastM, ...replacement(options) }),
      ),
    );
  }

  /** Hides the first and last characters. */
  public static maskFirstNLastM(firstN: number, lastM: number, options: CharacterMaskOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.maskFirstNLastM', [firstN, lastM, options], () =>
        builtIn('MASK_FIRST_N_LAST_M', { 'first-n': firstN, 'last-m': lastM, ...replacement(options) }),
      ),
    );
  }

  /** Shows the characters between two positions, which count from 0 and are included. */
  public static keepFromXToY(fromX: number, toY: number, options: CharacterMaskOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.keepFromXToY', [fromX, toY, options], () =>
        builtIn('KEEP_FROM_X_TO_Y', { 'from-x': fromX, 'to-y': toY, ...replacement(options) }),
      ),
    );
  }

  /** Hides the characters between two positions, which count from 0 and are included. */
  public static maskFromXToY(fromX: number, toY: number, options: CharacterMaskOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.maskFromXToY', [fromX, toY, options], () =>
        builtIn('MASK_FROM_X_TO_Y', { 'from-x': fromX, 'to-y': toY, ...replacement(options) }),
      ),
    );
  }

  /** Hides all that comes before a text, such as `@`. */
  public static maskBeforeSpecialChars(specialChars: string, options: CharacterMaskOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.maskBeforeSpecialChars', [specialChars, options], () =>
        builtIn('MASK_BEFORE_SPECIAL_CHARS', { 'special-chars': specialChars, ...replacement(options) }),
      ),
    );
  }

  /** Hides all that comes after a text, such as `@`. */
  public static maskAfterSpecialChars(specialChars: string, options: CharacterMaskOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.maskAfterSpecialChars', [specialChars, options], () =>
        builtIn('MASK_AFTER_SPECIAL_CHARS', { 'special-chars': specialChars, ...replacement(options) }),
      ),
    );
  }

  /** Replaces each character by a random one of its class. From release 5.3.2. */
  public static genericTableRandomReplace(options: RandomReplaceMaskOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.genericTableRandomReplace', [options], () =>
        builtIn('GENERIC_TABLE_RANDOM_REPLACE', {
          'uppercase-letter-codes': options.uppercaseLetterCodes,
          'lowercase-letter-codes': options.lowercaseLetterCodes,
          'digital-codes': options.digitalCodes,
          'special-codes': options.specialCodes,
        }),
      ),
    );
  }

  /**
   * A mask from a plug-in, whose jar goes in `jars`.
   *
   * @param typeName What its `getType()` returns.
   */
  public static custom(typeName: string, options: CustomAlgorithmOptions = {}): MaskAlgorithm {
    return new MaskAlgorithm(
      new Made('MaskAlgorithm.custom', [typeName, options], () => customAlgorithm(typeName, options)),
    );
  }

  private constructor(private readonly maskAlgorithm: Made<AlgorithmModel>) {}

  /** The proxy's name for the type. */
  public get maskType(): string {
    return this.maskAlgorithm.value.type;
  }

  /** @internal */
  public get _made(): Made<AlgorithmModel> {
    return this.maskAlgorithm;
  }
}

function replacement({ replaceChar = '*' }: CharacterMaskOptions): Record<string, string> {
  return { 'replace-char': replaceChar };
}
