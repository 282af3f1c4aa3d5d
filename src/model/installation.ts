import type { ConfigModel } from './config';
import type { PodsModel } from './pods';

/**
 * What is known of one proxy, deployed or written. A conf folder gives only a config; manifests give all of it.
 *
 * `Release` is a parameter because releases/ sits above model/. analysis/installation.ts fills it in.
 */
export interface InstallationModel<Release extends string> {
  /** The Deployment's name. */
  readonly name?: string;
  /** The Kubernetes namespace. */
  readonly namespace?: string;
  /** As stated or inferred. It may be newer than `release`. */
  readonly version: string;
  /** The release whose dialect and behaviour apply. */
  readonly release: Release;
  /** Absent where the files are the user's own, as with `existingConfig`. */
  readonly config?: ConfigModel;
  /** The Deployment's `matchLabels`. */
  readonly selector?: Readonly<Record<string, string>>;
  readonly pods?: PodsModel;
}
