import { blocks } from '../findings/report';
import { type Chosen, explainNewerReleases } from '../readers/infer-release';
import type { PlacedFinding } from '../releases/read/reading';
import type { Call, Outcome } from './command';
import { countFindings, formatFindings, openFindings, printable } from './findings';
import { acceptedOf, describeProxies, readInput, releaseRemarks } from './input';

/** Every finding of one proxy. The construct, and so cdk8s, is loaded only for an input that says something of pods. */
export async function checkProxy(chosen: Chosen): Promise<PlacedFinding[]> {
  const { examined } = chosen;
  const ofPods = examined.source.workload ? (await import('./app/check-workload.js')).checkWorkload(examined) : [];
  return [...examined.withPlaces(ofPods, examined.findings), ...explainNewerReleases(chosen)];
}

export async function execute(call: Call): Promise<Outcome> {
  const { proxies } = readInput(call);
  const findings = openFindings((await Promise.all(proxies.map(checkProxy))).flat(), acceptedOf(call));
  const summary = [...releaseRemarks(proxies, call).map(printable), countFindings(findings)].join('\n');
  return {
    blocked: findings.some(blocks),
    json: { findings, proxies: describeProxies(proxies) },
    text: [...formatFindings(findings), summary].join('\n\n'),
  };
}
