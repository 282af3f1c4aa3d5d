import type { DatabaseModel } from '../../model/database';
import { DeclaredAlgorithms, type RuleContext } from './algorithms';
import type { Field } from './field';

export function readMask(rule: Field, context: RuleContext): DatabaseModel['maskTables'] {
  const masks = new DeclaredAlgorithms(rule.get('maskAlgorithms'), 'mask', context);
  const tables = rule.get('tables').named((table) => {
    // The proxy overwrites `name` and `logicColumn` with the keys that they stand under.
    table.get('name', '');
    const columns = table.get('columns').named((column) => {
      column.get('logicColumn', '');
      return { maskAlgorithm: masks.resolve(column.get('maskAlgorithm')) };
    });
    return { columns };
  });
  masks.finish();
  return tables;
}
