import type { Catalogue } from './catalogue';

export const OPERATIONS_CODES = {
  'metrics-agent-missing': ['error', '`metrics` is on, and neither the image of the release nor `jars` has the agent.'],
  'admits-nobody': ['warning', 'The network policy admits no client.'],
  'egress-needs-cidr': ['risk', '`restrictEgress` would cut a connection whose host a NetworkPolicy cannot express.'],
  'egress-may-cut': ['warning', '`restrictEgress` cannot cover data sources that DistSQL adds.'],
  'unreadable-baseline': ['error', '`baseline` names a path that is absent, or that cannot be read.'],
  'not-in-baseline': ['warning', 'The baseline does not have this proxy, so nothing was compared.'],
} satisfies Catalogue;
