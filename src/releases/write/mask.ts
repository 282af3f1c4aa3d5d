import type { DatabaseModel } from '../../model/database';
import { AlgorithmSection } from './algorithm-section';
import type { Context } from './context';
import { byName, Tagged } from './yaml';

export function writeMask(tables: DatabaseModel['maskTables'], context: Context): Tagged {
  const masks = new AlgorithmSection('mask', context);
  return new Tagged('MASK', {
    tables: byName(tables, (table) => ({
      columns: byName(table.columns, ({ name, maskAlgorithm }) => ({
        maskAlgorithm: masks.add(maskAlgorithm, table.name, name),
      })),
    })),
    maskAlgorithms: masks.mapping,
  });
}
