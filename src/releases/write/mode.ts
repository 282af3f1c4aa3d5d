import type { ClusterModeModel, ModeModel } from '../../model/mode';
import { speaks } from '../dialect';
import { type Context, writeText } from './context';
import type { Mapping } from './yaml';

/** The numbers stay unquoted, since some releases cast them. */
function writeRepository({ registry, namespace }: ClusterModeModel, context: Context): Mapping {
  if (registry.kind === 'etcd') {
    return {
      type: 'etcd',
      props: {
        namespace,
        'server-lists': registry.endpoints.join(','),
        timeToLiveSeconds: registry.timeToLiveSeconds,
        connectionTimeout: registry.connectionTimeoutSeconds,
      },
    };
  }
  return {
    type: 'ZooKeeper',
    props: {
      namespace,
      'server-lists': registry.servers.join(','),
      retryIntervalMilliseconds: registry.retryIntervalMilliseconds,
      maxRetries: registry.maxRetries,
      timeToLiveSeconds: registry.timeToLiveSeconds,
      operationTimeoutMilliseconds: registry.operationTimeoutMilliseconds,
      digest: writeText(registry.digest, context),
    },
  };
}

export function writeMode(mode: ModeModel, context: Context): Mapping {
  if (mode.kind === 'cluster') return { type: 'Cluster', repository: writeRepository(mode, context) };
  return { type: speaks(context.release, 'memoryMode') ? 'Memory' : 'Standalone' };
}
