import { graph } from '../analysis/graph';
import { installationOf } from '../readers/installations';
import type { Call, Outcome } from './command';
import { printable } from './findings';
import { faultRemarks, readInput, releaseRemarks } from './input';

export function execute(call: Call): Outcome {
  const { proxies } = readInput(call);
  const mermaid = graph(proxies.map(({ examined }) => installationOf(examined)));
  const remarks = [...releaseRemarks(proxies, call), ...faultRemarks(proxies)];
  return { blocked: false, json: { mermaid, remarks }, text: mermaid, remarks: remarks.map(printable).join('\n') };
}
