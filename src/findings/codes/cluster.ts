import type { Catalogue } from './catalogue';

export const CLUSTER_CODES = {} satisfies Catalogue;
