import type { ShadowModel } from '../../model/database';
import { speaks } from '../dialect';
import { AlgorithmSection } from './algorithm-section';
import type { Context } from './context';
import { byName, Tagged } from './yaml';

export function writeShadow({ dataSources, tables, defaultShadowAlgorithm }: ShadowModel, context: Context): Tagged {
  const algorithms = new AlgorithmSection('shadow', context);
  const productionKey = speaks(context.release, 'shadowProductionKey')
    ? 'productionDataSourceName'
    : 'sourceDataSourceName';
  return new Tagged('SHADOW', {
    dataSources: byName(dataSources, (pair) => ({
      [productionKey]: pair.productionDataSourceName,
      shadowDataSourceName: pair.shadowDataSourceName,
    })),
    tables: byName(tables, ({ name, dataSourceNames, shadowAlgorithms }) => ({
      dataSourceNames,
      shadowAlgorithmNames: shadowAlgorithms.map((algorithm) => algorithms.add(algorithm, name)),
    })),
    defaultShadowAlgorithmName: defaultShadowAlgorithm && algorithms.add(defaultShadowAlgorithm, 'default'),
    shadowAlgorithms: algorithms.mapping,
  });
}
