import { clusterConfig, synth } from '../../proxy/synth';

/** An autoscaled proxy "shop" in the namespace "db". */
export const monitored = (props: object) =>
  synth({ namespace: 'db', config: clusterConfig, autoscaling: { maxReplicas: 3 }, ...props });

/** The dashboard's queries, as Grafana sends them. */
export function dashboardQueries(objects: any[], window: string): string[] {
  const { data } = objects.find(({ metadata }) => metadata.labels?.grafana_dashboard);
  const { panels } = JSON.parse(Object.values<string>(data)[0]);
  return panels.flatMap(({ targets }) => targets.map(({ expr }) => expr.replaceAll('$__rate_interval', window)));
}
