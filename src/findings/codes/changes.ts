import type { Catalogue } from './catalogue';

export const CHANGE_CODES = {} satisfies Catalogue;
