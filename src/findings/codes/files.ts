import type { Catalogue } from './catalogue';

export const FILE_CODES = {} satisfies Catalogue;
