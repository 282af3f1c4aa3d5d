import type { AlgorithmModel } from '../../model/algorithm';
import type { ShadowModel } from '../../model/database';
import { speaks } from '../dialect';
import { AlgorithmSection } from './algorithm-section';
import type { Context } from './context';
import { byName, Tagged } from './yaml';

const SIMPLE_HINT: AlgorithmModel = { type: 'SIMPLE_HINT', props: { shadow: 'true' }, secretProps: {} };

export function writeShadow({ dataSources, tables, defaultShadowAlgorithm }: ShadowModel, context: Context): Tagged {
  const algorithms = new AlgorithmSection('shadow', context);
  const declare = (algorithm: AlgorithmModel, place: string): string => {
    const renamed = algorithm.type.toUpperCase() === 'SQL_HINT' && speaks(context.release, 'sqlHintAsSimpleHint');
    return algorithms.add(renamed ? SIMPLE_HINT : algorithm, place);
  };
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
      shadowAlgorithmNames: shadowAlgorithms.map((algorithm) => declare(algorithm, name)),
    })),
    defaultShadowAlgorithmName: defaultShadowAlgorithm && declare(defaultShadowAlgorithm, 'default'),
    shadowAlgorithms: algorithms.mapping,
  });
}
