import type { Catalogue } from './catalogue';

export const OPERATIONS_CODES = {} satisfies Catalogue;
