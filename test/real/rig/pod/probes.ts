import { get } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { succeeds } from '../wait';
import type { Container } from './container';
import { refuseOthers } from './objects';

export type Connect = (port: number) => Promise<Socket>;

const TIMING = ['initialDelaySeconds', 'periodSeconds', 'timeoutSeconds', 'failureThreshold', 'successThreshold'];

/** Until a probe first passes it runs this often, whatever its period, so that tests wait no longer than they must. */
const EAGER_SECONDS = 0.4;

/** Many JVMs share few cores here, so a slow answer is not held against a pod as soon as its manifest says. */
const LEAST_TIMEOUT_SECONDS = 10;

export function portOf(port: number | string, container: any): number {
  return typeof port === 'number' ? port : container.ports?.find(({ name }: any) => name === port)?.containerPort;
}

/** Fails on a probe or a hook that the runner cannot run. */
export function refuseUnsupportedHandlers(spec: any) {
  for (const handler of [spec.startupProbe, spec.readinessProbe, spec.livenessProbe, spec.lifecycle?.preStop]) {
    refuseOthers(handler ?? {}, 'a probe or a hook', ['exec', 'tcpSocket', 'httpGet', ...TIMING]);
    refuseOthers(handler?.httpGet ?? {}, 'httpGet', [
      'path',
      'port',
      ...(handler?.httpGet?.scheme === 'HTTP' ? ['scheme'] : []),
    ]);
  }
}

/** Runs a probe's or a hook's action once, and tells whether it passed. */
export async function runHandler(handler: any, container: Container, connect: Connect, seconds: number) {
  if (handler.exec) return (await container.exec(handler.exec.command, seconds)).exitCode === 0;
  const connecting = connect(portOf((handler.tcpSocket ?? handler.httpGet).port, container.spec));
  if (!(await succeeds(connecting))) return false;
  const socket = (await connecting).on('error', () => {});
  try {
    if (handler.tcpSocket) return true;
    return await new Promise<boolean>((resolve) => {
      const options = { path: handler.httpGet.path, createConnection: () => socket };
      get({ ...options, signal: AbortSignal.timeout(seconds * 1000) }, ({ statusCode = 0 }) =>
        resolve(statusCode >= 200 && statusCode < 400),
      ).on('error', () => resolve(false));
    });
  } finally {
    socket.destroy();
  }
}

/** Probes a container for as long as it runs, as the kubelet does. `failed` is told of a probe that should end it. */
export async function watchProbes(
  container: Container,
  connect: Connect,
  on: { ready(ready: boolean): void; failed(probe: string): void },
) {
  const { startupProbe, readinessProbe, livenessProbe } = container.spec;
  const pause = (seconds: number) => Promise.race([sleep(seconds * 1000, undefined, { ref: false }), container.exited]);

  /** Yields true for each pass, and false once the probe has failed for as long as its threshold allows. */
  async function* verdicts(probe: any, eager: boolean) {
    const { initialDelaySeconds = 0, periodSeconds = 10, timeoutSeconds = 1, failureThreshold = 3 } = probe;
    await pause(initialDelaySeconds);
    let failingSince: number | undefined;
    while (container.running) {
      if (await runHandler(probe, container, connect, Math.max(timeoutSeconds, LEAST_TIMEOUT_SECONDS))) {
        failingSince = undefined;
        yield true;
      } else {
        failingSince ??= Date.now();
        if (Date.now() - failingSince >= (failureThreshold - 1) * periodSeconds * 1000) yield false;
      }
      await pause(eager && failingSince ? EAGER_SECONDS : periodSeconds);
    }
  }

  async function watchReadiness() {
    if (!readinessProbe) return on.ready(true);
    for await (const passed of verdicts(readinessProbe, true)) on.ready(passed);
  }

  async function watchLiveness() {
    if (!livenessProbe) return;
    for await (const passed of verdicts(livenessProbe, false)) if (!passed) return on.failed('livenessProbe');
  }

  if (startupProbe) {
    const { value: passed } = await verdicts(startupProbe, true).next();
    if (!passed) return container.running ? on.failed('startupProbe') : undefined;
  }
  await Promise.all([watchReadiness(), watchLiveness()]);
}
