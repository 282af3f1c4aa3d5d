import type { Secret } from './secret';

/** Any pluggable algorithm, under the proxy's own type and prop names. A type that no release has is a plug-in. */
export interface AlgorithmModel {
  readonly type: string;
  readonly props: Readonly<Record<string, string>>;
  readonly secretProps: Readonly<Record<string, Secret>>;
}
