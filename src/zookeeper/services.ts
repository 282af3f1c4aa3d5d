import type { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { metadataOf } from '../manifests/identity';
import { wireObject } from '../manifests/pipeline';
import type { Wire } from '../manifests/wire';
import { PORTS, type ZooKeeperSpec } from './spec';

function service(scope: Construct, id: string, { identity }: ZooKeeperSpec, name: string, spec: Wire): ApiObject {
  const metadata = metadataOf({ ...identity, name });
  return wireObject(scope, id, {
    apiVersion: 'v1',
    kind: 'Service',
    metadata,
    spec: { ...spec, selector: identity.selectorLabels },
  });
}

function servicePort([name, port]: [string, number]): Wire {
  return { name, port, targetPort: port, protocol: 'TCP', appProtocol: 'tcp' };
}

/** Gives each member a name, ready or not: they must find each other before any of them can be ready. */
export function headlessService(scope: Construct, spec: ZooKeeperSpec): ApiObject {
  const ports = Object.entries(PORTS).map(servicePort);
  return service(scope, 'HeadlessService', spec, spec.headlessName, {
    clusterIP: 'None',
    publishNotReadyAddresses: true,
    ports,
  });
}

export function clientService(scope: Construct, spec: ZooKeeperSpec): ApiObject {
  return service(scope, 'Service', spec, spec.identity.name, {
    type: 'ClusterIP',
    ports: [servicePort(['client', PORTS.client])],
  });
}
