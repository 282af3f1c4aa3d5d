import { finding, type ProxyFinding } from '../findings/finding';
import { suggest } from '../findings/nearest';
import { NEWEST, OLDEST, type Release, VERSIONS } from './release';

/** The release whose dialect a version gets. One that is refused gets the newest, so that the other checks still run. */
export function releaseOf(version: string): Release {
  return VERSIONS.find((known) => known === version) ?? NEWEST;
}

/** Orders versions of the form x.y.z. `localeCompare` would do it too, after loading a collator for 10 ms. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => version.split('.').map((part) => parseInt(part)));
  return left.map((part, index) => part - right[index]).find(Boolean) ?? 0;
}

export function checkVersion(version: string, path: string): ProxyFinding[] {
  if (releaseOf(version) === version) return [];
  const wellFormed = /^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}$/.test(version);
  if (wellFormed && compareVersions(version, NEWEST) > 0) {
    const message =
      `${version} is newer than ${NEWEST}, the newest release that this library knows. It gets the files of ` +
      `${NEWEST}, and a release that changed a key would not boot. Upgrade the library, or try it and accept the risk.`;
    return [finding('unknown-release', path, message)];
  }
  const fix = wellFormed
    ? suggest(version, VERSIONS)
    : 'Give the release as x.y.z, and another image tag as image.tag.';
  return [finding('unsupported-release', path, `"${version}" is not a release from ${OLDEST} to ${NEWEST}. ${fix}`)];
}
