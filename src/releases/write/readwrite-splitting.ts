import type { AlgorithmModel } from '../../model/algorithm';
import type { ReadwriteGroupModel } from '../../model/database';
import { PORTABLE_LOAD_BALANCERS, speaks, TRANSACTIONAL_READS, TRANSACTIONAL_READS_PROP } from '../dialect';
import type { Release } from '../release';
import { AlgorithmSection } from './algorithm-section';
import type { Context } from './context';
import { byName, type Mapping, Tagged } from './yaml';

const ROUND_ROBIN: AlgorithmModel = { type: 'ROUND_ROBIN', props: {}, secretProps: {} };

/** The group's load balancer, which in some releases also says where reads in a transaction go. */
function loadBalancerOf(group: ReadwriteGroupModel, release: Release): AlgorithmModel {
  const balancer = group.loadBalancer ?? ROUND_ROBIN;
  if (!PORTABLE_LOAD_BALANCERS.includes(balancer.type.toUpperCase())) return balancer;
  const { typePrefix, prop } = TRANSACTIONAL_READS[group.transactionalReadQueryStrategy];
  if (speaks(release, 'transactionalReadsByType')) return { ...balancer, type: typePrefix + balancer.type };
  if (!speaks(release, 'transactionalReadsByProp')) return balancer;
  return { ...balancer, props: { ...balancer.props, [TRANSACTIONAL_READS_PROP]: prop } };
}

function writeMembers({ writeDataSourceName, readDataSourceNames }: ReadwriteGroupModel, release: Release): Mapping {
  if (speaks(release, 'readwriteProps')) {
    return {
      type: 'Static',
      props: { 'write-data-source-name': writeDataSourceName, 'read-data-source-names': readDataSourceNames.join(',') },
    };
  }
  const members = { writeDataSourceName, readDataSourceNames };
  return speaks(release, 'readwriteStaticStrategy') ? { staticStrategy: members } : members;
}

export function writeReadwriteSplitting(groups: readonly ReadwriteGroupModel[], context: Context): Tagged {
  const { release } = context;
  const balancers = new AlgorithmSection('loadBalancer', context);
  return new Tagged('READWRITE_SPLITTING', {
    [speaks(release, 'readwriteGroupsKey') ? 'dataSourceGroups' : 'dataSources']: byName(groups, (group) => ({
      ...writeMembers(group, release),
      transactionalReadQueryStrategy: speaks(release, 'transactionalReadsByKey')
        ? group.transactionalReadQueryStrategy
        : undefined,
      loadBalancerName: balancers.add(loadBalancerOf(group, release), group.name),
    })),
    loadBalancers: balancers.mapping,
  });
}
