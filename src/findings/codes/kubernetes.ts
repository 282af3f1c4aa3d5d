import type { Catalogue } from './catalogue';

export const KUBERNETES_CODES = {} satisfies Catalogue;
