import { Made } from '../findings/made';
import type { AlgorithmModel } from '../model/algorithm';
import { builtIn, customAlgorithm, type CustomAlgorithmOptions } from './algorithm';

/** Options of `LoadBalancer.roundRobin`. */
export interface RoundRobinLoadBalancerOptions {}

/** Options of `LoadBalancer.random`. */
export interface RandomLoadBalancerOptions {}

/** Options of `LoadBalancer.weight`. */
export interface WeightLoadBalancerOptions {}

/** Picks the replica that serves a read. */
export class LoadBalancer {
  /** Each replica in turn. */
  public static roundRobin(options: RoundRobinLoadBalancerOptions = {}): LoadBalancer {
    return new LoadBalancer(new Made('LoadBalancer.roundRobin', [options], () => builtIn('ROUND_ROBIN')));
  }

  /** Any replica, with equal chances. */
  public static random(options: RandomLoadBalancerOptions = {}): LoadBalancer {
    return new LoadBalancer(new Made('LoadBalancer.random', [options], () => builtIn('RANDOM')));
  }

  /**
   * Any replica, with chances in proportion to its weight.
   *
   * @param weights A weight for each of the group's `readDataSourceNames`.
   */
  public static weight(weights: { [key: string]: number }, options: WeightLoadBalancerOptions = {}): LoadBalancer {
    return new LoadBalancer(new Made('LoadBalancer.weight', [weights, options], () => builtIn('WEIGHT', weights)));
  }

  /**
   * A load balancer from a plug-in, whose jar goes in `jars`.
   *
   * @param typeName What its `getType()` returns.
   */
  public static custom(typeName: string, options: CustomAlgorithmOptions = {}): LoadBalancer {
    return new LoadBalancer(
      new Made('LoadBalancer.custom', [typeName, options], () => customAlgorithm(typeName, options)),
    );
  }

  private constructor(private readonly loadBalancer: Made<AlgorithmModel>) {}

  /** The proxy's name for the type. */
  public get loadBalancerType(): string {
    return this.loadBalancer.value.type;
  }

  /** @internal */
  public get _made(): Made<AlgorithmModel> {
    return this.loadBalancer;
  }
}
