import type { Catalogue } from './catalogue';

export const ROUTING_CODES = {} satisfies Catalogue;
