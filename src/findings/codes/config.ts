import type { Catalogue } from './catalogue';

export const CONFIG_CODES = {
  'unsupported-release': ['error', '`version` is not a supported release, and not newer than them.'],
  'unknown-release': ['risk', '`version` is newer than the release table, so its files may not boot.'],
} satisfies Catalogue;
