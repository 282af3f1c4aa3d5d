import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../wait';
import { Container, type Sandbox } from './container';
import { environmentOf } from './environment';
import { type Image, standInFor } from './images';
import type { Network } from './network';
import { type Objects, refuseOthers } from './objects';
import { refuseUnsupportedHandlers, runHandler, watchProbes } from './probes';
import { makeVolumes } from './volumes';

const RUN = [
  'initContainers',
  'containers',
  'volumes',
  'securityContext',
  'terminationGracePeriodSeconds',
  'subdomain',
];

/** Fields for the scheduler, the image store or the API, none of which is here. */
const WITHOUT_EFFECT = `affinity topologySpreadConstraints nodeSelector tolerations priorityClassName imagePullSecrets
  serviceAccountName automountServiceAccountToken enableServiceLinks restartPolicy dnsPolicy`.split(/\s+/);

export interface PodOptions {
  /** Init containers, by name, that use the machine's own network and name service, to reach a package registry. */
  machineNetwork?: string[];
}

export interface Surroundings {
  network: Network;
  objects: Objects;
  images: Record<string, Image>;
  /** The pod's own folder, which has its `hosts` file. */
  folder: string;
  claims: string;
}

/** A running pod. Nothing restarts it: the first container to fail, or any main container to end, ends the pod. */
export class Pod {
  readonly name: string;
  readonly address: string;
  readonly containers: Container[] = [];
  terminating = false;
  /** The exit code of the container that ended the pod. */
  readonly exited: Promise<number>;
  exitCode?: number;

  private readonly readyContainers = new Set<Container>();
  private readonly sandbox: Sandbox;
  private link?: Awaited<ReturnType<Network['attach']>>;
  private last?: Container;
  private events = '';

  /** Throws where the kubelet would not start the pod, such as for a missing Secret. */
  constructor(
    readonly manifest: any,
    private readonly surroundings: Surroundings,
    options: PodOptions,
  ) {
    const { objects, images, folder, claims } = surroundings;
    const { spec } = manifest;
    this.name = manifest.metadata.name;
    this.address = manifest.status.podIP;
    const set = Object.fromEntries(Object.entries(spec).filter(([, value]) => value !== false));
    refuseOthers(set, 'a pod', [...RUN, ...WITHOUT_EFFECT]);

    const volumes = makeVolumes(manifest, objects, join(folder, 'volumes'), claims);
    this.sandbox = { pod: manifest, folder, volumes, hostsFile: join(folder, 'hosts') };
    const prepare = (container: any) => {
      refuseUnsupportedHandlers(container);
      const env = environmentOf(container, manifest, objects);
      const image = standInFor(container.image, images);
      return () => {
        const networkPid = options.machineNetwork?.includes(container.name) ? undefined : this.link!.pid;
        this.containers.push(new Container(container, env, image, { ...this.sandbox, networkPid }));
        return this.containers.at(-1)!;
      };
    };
    this.exited = this.run((spec.initContainers ?? []).map(prepare), spec.containers.map(prepare));
  }

  get isReady() {
    const all = this.readyContainers.size === this.manifest.spec.containers.length;
    return all && !this.terminating && [...this.readyContainers].every((container) => container.running);
  }

  /** The output of all its containers so far, init containers first. */
  get logs() {
    return this.containers.map((container) => container.logs).join('') + this.events;
  }

  /** The message of the container that ended the pod. */
  get terminationMessage() {
    return this.last?.terminationMessage ?? '';
  }

  /** A container that has started. Without a name, the first main one. */
  container(name: string = this.manifest.spec.containers[0].name) {
    const container = this.containers.find(({ spec }) => spec.name === name);
    if (!container) throw new Error(`The container ${name} of ${this.name} has not started:\n${this.logs}`);
    return container;
  }

  /** Where a volume's files are on this machine. */
  volumePath(name: string) {
    return this.sandbox.volumes.get(name)!.path;
  }

  /** Waits until the pod is ready, and fails with its logs if it ends first. */
  async ready() {
    await this.waitFor('be ready', () => this.isReady);
    return this;
  }

  /** Waits until the logs match, and gives the match. */
  logged(pattern: RegExp) {
    return this.waitFor(`log ${pattern}`, () => pattern.exec(this.logs));
  }

  /** A loopback port that leads to `port` of this pod, as `kubectl port-forward` gives. */
  forward(port: number) {
    return this.surroundings.network.relayFromLoopback(() => this.connect(port));
  }

  /** Cuts the pod off from the network, or lets it back. */
  setConnected(connected: boolean) {
    this.link!.setConnected(connected);
  }

  /** Deletes the pod as Kubernetes does: out of its Services, the preStop hook, SIGTERM, and SIGKILL after the grace period. */
  async stop() {
    this.terminating = true;
    const grace = this.manifest.spec.terminationGracePeriodSeconds ?? 30;
    const overdue = sleep(grace * 1000, undefined, { ref: false });
    const stopping = this.containers.map(async (container) => {
      const hook = container.running && container.spec.lifecycle?.preStop;
      if (hook && !(await runHandler(hook, container, this.connect, grace)))
        this.events += 'The preStop hook failed.\n';
      await container.signal('SIGTERM');
      await container.exited;
    });
    // The kubelet gives a container two seconds after SIGTERM, even when the hook used up the grace period.
    await Promise.race([Promise.all(stopping), overdue.then(() => sleep(2000, undefined, { ref: false }))]);
    return this.kill();
  }

  /** Ends the pod with SIGKILL. */
  async kill() {
    this.terminating = true;
    await Promise.all(this.containers.map((container) => container.signal('SIGKILL')));
    return this.exited;
  }

  private readonly connect = (port: number) => this.surroundings.network.connect(this.address, port);

  private async waitFor<T>(what: string, check: () => T) {
    let failure: unknown;
    this.exited.catch((error) => (failure = error));
    const attempt = () => {
      if (failure) throw failure;
      const result = check();
      if (!result && this.exitCode !== undefined) throw new Error(`${this.name} exited with ${this.exitCode}.`);
      return result;
    };
    return until(`${this.name} to ${what}`, attempt, 300).catch((error) => {
      throw new Error(`${error.message} Its logs:\n${this.logs.slice(-8000)}`, { cause: error });
    });
  }

  private async run(init: (() => Container)[], main: (() => Container)[]) {
    this.link = await this.surroundings.network.attach(this.address);
    let exitCode = 137;
    try {
      exitCode = await this.runContainers(init, main);
    } finally {
      await Promise.all(this.containers.map((container) => container.signal('SIGKILL').then(() => container.exited)));
      // A moment for the last packets, which tell peers that the connections are closed.
      await sleep(50);
      this.link.detach();
      this.exitCode = exitCode;
    }
    return exitCode;
  }

  private async runContainers(init: (() => Container)[], main: (() => Container)[]) {
    for (const start of init) {
      if (this.terminating) return 137;
      this.last = start();
      if ((await this.last.exited) !== 0) return this.last.exited;
    }
    if (this.terminating) return 137;

    const containers = main.map((start) => start());
    for (const container of containers) {
      void watchProbes(container, this.connect, {
        ready: (ready) => (ready ? this.readyContainers.add(container) : this.readyContainers.delete(container)),
        failed: (probe) => {
          this.events += `The ${probe} of ${container.spec.name} failed.\n`;
          if (!this.terminating) void this.stop();
        },
      });
    }
    this.last = await Promise.race(containers.map((container) => container.exited.then(() => container)));
    if (this.terminating) await Promise.all(containers.map((container) => container.exited));
    return this.last.exited;
  }
}
