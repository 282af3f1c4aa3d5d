import type { ShadowModel } from '../../model/database';
import { DeclaredAlgorithms, type RuleContext } from './algorithms';
import type { Field } from './field';

export function readShadow(rule: Field, context: RuleContext): ShadowModel | undefined {
  if (!rule.filled) return undefined;
  const algorithms = new DeclaredAlgorithms(rule.get('shadowAlgorithms'), 'shadow', context);
  const dataSources = rule.get('dataSources').named((pair) => ({
    productionDataSourceName: pair.either(['productionDataSourceName', 'sourceDataSourceName']).text() ?? '',
    shadowDataSourceName: pair.get('shadowDataSourceName').text() ?? '',
  }));
  const tables = rule.get('tables').named((table) => {
    const names = table.get('dataSourceNames').texts();
    return {
      // The proxy fills in the only pair.
      dataSourceNames: names.length === 0 && dataSources.length === 1 ? [dataSources[0].name] : names,
      shadowAlgorithms: table
        .get('shadowAlgorithmNames', 'shadowAlgorithms')
        .items()
        .map((name) => algorithms.resolve(name)),
    };
  });
  const defaultName = rule.get('defaultShadowAlgorithmName', 'defaultShadowAlgorithm');
  const defaultShadowAlgorithm = defaultName.text() ? algorithms.resolve(defaultName) : undefined;
  algorithms.finish();
  return { dataSources, tables, defaultShadowAlgorithm };
}
