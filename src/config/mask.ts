import type { MaskColumnModel, TableColumnsModel } from '../model/database';
import type { MaskAlgorithm } from './mask-algorithm';
import { named } from './named';

/** A column that is hidden in query results. */
export interface MaskedColumn {
  /** How it is hidden. */
  readonly maskAlgorithm: MaskAlgorithm;
}

/** A table with masked columns. */
export interface MaskedTable {
  /** The columns, by logical name. */
  readonly columns: { [key: string]: MaskedColumn };
}

/** Columns that are hidden in query results, and stored as they are. From release 5.3.1. */
export interface MaskRule {
  /** The tables, by logical name. */
  readonly tables: { [key: string]: MaskedTable };
}

export function resolveMaskTables(rule?: MaskRule): TableColumnsModel<MaskColumnModel>[] {
  return named(rule?.tables, (table) => ({
    columns: named(table.columns, (column) => ({ maskAlgorithm: column.maskAlgorithm._made.value })),
  }));
}
