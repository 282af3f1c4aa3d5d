import type { Duration } from 'cdk8s';
import { Made } from '../findings/made';
import type { AlgorithmModel } from '../model/algorithm';
import { builtIn, customAlgorithm, type CustomAlgorithmOptions } from './algorithm';
import { millisecondsOf } from './duration';

/** Options of `KeyGenerator.snowflake`. */
export interface SnowflakeOptions {
  /**
   * The highest number, up to 4095, at which the keys of one millisecond start.
   *
   * At low rates it decides the last bits of a key, and so which shards a modulus reaches.
   *
   * @default - derived from the sharding of the key column, so that keys reach every shard
   */
  readonly maxVibrationOffset?: number;

  /**
   * How far the clock may step back before inserts fail.
   *
   * @default Duration.millis(10)
   */
  readonly maxTolerateTimeDifference?: Duration;
}

/** Options of `KeyGenerator.uuid`. */
export interface UuidKeyOptions {}

/** Options of `KeyGenerator.nanoId`. */
export interface NanoIdKeyOptions {}

/** Fills a key column that an insert leaves out. */
export class KeyGenerator {
  /** 64-bit numbers that grow with time. They are unique only while no two pods share a worker id, as in Cluster mode. */
  public static snowflake(options: SnowflakeOptions = {}): KeyGenerator {
    return new KeyGenerator(
      new Made('KeyGenerator.snowflake', [options], () =>
        builtIn('SNOWFLAKE', {
          'max-vibration-offset': options.maxVibrationOffset,
          'max-tolerate-time-difference-milliseconds': millisecondsOf(options.maxTolerateTimeDifference),
        }),
      ),
    );
  }

  /** Random UUIDs, as 32 hexadecimal digits. */
  public static uuid(options: UuidKeyOptions = {}): KeyGenerator {
    return new KeyGenerator(new Made('KeyGenerator.uuid', [options], () => builtIn('UUID')));
  }

  /** Random text of 21 characters. Releases 5.1.2 to 5.4.0. */
  public static nanoId(options: NanoIdKeyOptions = {}): KeyGenerator {
    return new KeyGenerator(new Made('KeyGenerator.nanoId', [options], () => builtIn('NANOID')));
  }

  /**
   * A generator from a plug-in, whose jar goes in `jars`.
   *
   * @param typeName What its `getType()` returns.
   */
  public static custom(typeName: string, options: CustomAlgorithmOptions = {}): KeyGenerator {
    return new KeyGenerator(
      new Made('KeyGenerator.custom', [typeName, options], () => customAlgorithm(typeName, options)),
    );
  }

  private constructor(private readonly keyGenerator: Made<AlgorithmModel>) {}

  /** The proxy's name for the type. */
  public get keyGeneratorType(): string {
    return this.keyGenerator.value.type;
  }

  /** @internal */
  public get _made(): Made<AlgorithmModel> {
    return this.keyGenerator;
  }
}
