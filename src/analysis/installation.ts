import type { InstallationModel } from '../model/installation';
import type { Release } from '../releases/release';

/** One proxy, as `plan` and `graph` take it. */
export type Installation = InstallationModel<Release>;

/** How text refers to a proxy. */
export function installationName({ namespace, name }: Installation): string {
  return name === undefined ? 'the proxy' : [namespace, name].filter(Boolean).join('/');
}
