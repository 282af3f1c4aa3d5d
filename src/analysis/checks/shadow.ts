import { finding } from '../../findings/finding';
import type { DatabaseModel, ShadowModel } from '../../model/database';
import { checkDistinct, checkPresent, checkReferences, listed, type Placed, placed } from './names';
import type { Findings } from './scope';

export function* checkShadow(rule: ShadowModel, { dataSources }: DatabaseModel, path: string): Findings {
  const sources = new Set(dataSources.map(({ name }) => name));
  yield* checkPresent(rule.dataSources, 'shadow pair', `${path}.dataSources`);
  for (const { name, productionDataSourceName: production, shadowDataSourceName: shadow } of rule.dataSources) {
    const place = `${path}.dataSources.${name}`;
    const members: Placed[] = [
      [production, `${place}.productionDataSourceName`],
      [shadow, `${place}.shadowDataSourceName`],
    ];
    yield* checkPresent(name, 'shadow pair', place);
    yield* checkReferences(members, 'a data source', sources);
    if (production === shadow) {
      yield finding(
        'shadow-is-production',
        members[1][1],
        `"${shadow}" is the production data source too, so test traffic would change real data. Name another.`,
      );
    }
  }

  const pairs = new Set(rule.dataSources.map(({ name }) => name));
  yield* checkDistinct(placed(rule.tables, `${path}.tables`), 'table');
  for (const table of rule.tables) {
    const place = `${path}.tables.${table.name}`;
    if (pairs.size > 0) yield* checkPresent(table.dataSourceNames, 'shadow pair', `${place}.dataSourceNames`);
    yield* checkReferences(
      listed(table.dataSourceNames, `${place}.dataSourceNames`),
      "a pair in the shadow rule's dataSources",
      pairs,
    );
    yield* checkPresent(table.shadowAlgorithms, 'shadow algorithm', `${place}.shadowAlgorithms`);
  }
}
