import { Made } from '../findings/made';
import type { AlgorithmModel } from '../model/algorithm';
import { builtIn, customAlgorithm, type CustomAlgorithmOptions } from './algorithm';

/** Options of `ShardingAuditor.dmlShardingConditions`. */
export interface DmlShardingConditionsOptions {}

/** Refuses statements on a sharded table. From release 5.2.0. */
export class ShardingAuditor {
  /** Refuses a statement that has no condition on a sharding column, and so would go to every node. */
  public static dmlShardingConditions(options: DmlShardingConditionsOptions = {}): ShardingAuditor {
    return new ShardingAuditor(
      new Made('ShardingAuditor.dmlShardingConditions', [options], () => builtIn('DML_SHARDING_CONDITIONS')),
    );
  }

  /**
   * An auditor from a plug-in, whose jar goes in `jars`.
   *
   * @param typeName What its `getType()` returns.
   */
  public static custom(typeName: string, options: CustomAlgorithmOptions = {}): ShardingAuditor {
    return new ShardingAuditor(
      new Made('ShardingAuditor.custom', [typeName, options], () => customAlgorithm(typeName, options)),
    );
  }

  private constructor(private readonly auditor: Made<AlgorithmModel>) {}

  /** The proxy's name for the type. */
  public get auditorType(): string {
    return this.auditor.value.type;
  }

  /** @internal */
  public get _made(): Made<AlgorithmModel> {
    return this.auditor;
  }
}
