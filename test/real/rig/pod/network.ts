import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { program } from '../install';

const SUBNET = '10.244';

type Dial = () => Promise<Socket>;

/** The command prefix that enters the user and network namespaces of a process. */
export function inNetworkOf(pid: number) {
  return [program('nsenter'), '-t', `${pid}`, '-U', '-n', '--preserve-credentials'];
}

function ip(pid: number, ...commands: string[]) {
  const [file, ...args] = [...inNetworkOf(pid), program('ip'), '-batch', '-'];
  execFileSync(file, args, { input: commands.join('\n') + '\n' });
}

async function started(child: ChildProcess, signal: Promise<unknown>) {
  const failed = once(child, 'exit').then(() => true);
  if (await Promise.race([failed, signal.then(() => false)])) {
    throw new Error('The real tests need to make user and network namespaces, and "unshare" was refused.');
  }
}

/** A private network with no way out: a bridge in a namespace of its own, and a namespace for each pod. */
export class Network {
  static async start() {
    const args = ['-Urn', process.execPath, join(__dirname, 'gateway.mjs')];
    const gateway = spawn(program('unshare'), args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
    await started(gateway, once(gateway, 'message'));
    ip(
      gateway.pid!,
      'link set lo up',
      // With no address of its own, a bridge takes one from its ports, and so changes it as pods come and go.
      'link add name bridge0 address 02:00:00:00:00:01 type bridge',
      `address add ${SUBNET}.0.1/16 dev bridge0`,
      'link set bridge0 up',
    );
    return new Network(gateway);
  }

  private readonly addresses = new Map<string, string>();
  private readonly pending = new Map<number, (error: string | undefined, handle: any) => void>();
  private readonly servers = new Set<Server>();
  private readonly sockets = new Set<Socket>();
  private serial = 0;

  private constructor(private readonly gateway: ChildProcess) {
    gateway.on('message', ({ id, error }: any, handle) => {
      this.pending.get(id)?.(error, handle);
      this.pending.delete(id);
    });
  }

  /** The address of a pod or a host. A name keeps its address, so that no test waits for a DNS cache. */
  addressOf(name: string) {
    const index = this.addresses.size;
    if (!this.addresses.has(name))
      this.addresses.set(name, `${SUBNET}.${1 + Math.floor(index / 250)}.${1 + (index % 250)}`);
    return this.addresses.get(name)!;
  }

  /** Makes a network namespace with `address` on the bridge. It lasts until `detach`. */
  async attach(address: string) {
    const [file, ...args] = [...inNetworkOf(this.gateway.pid!), program('unshare'), '-n', 'sh', '-c', 'echo; exec cat'];
    const holder = spawn(file, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    await started(holder, once(holder.stdout, 'data'));
    const link = `pod${++this.serial}`;
    // The same address gets the same MAC, so that no neighbour's ARP entry goes stale.
    const mac = ['02', '00', ...address.split('.').map((part) => Number(part).toString(16).padStart(2, '0'))].join(':');
    ip(
      this.gateway.pid!,
      `link add name ${link} type veth peer name eth0 address ${mac} netns ${holder.pid}`,
      `link set ${link} master bridge0 up`,
    );
    ip(holder.pid!, 'link set lo up', `address add ${address}/16 dev eth0`, 'link set eth0 up');
    return {
      pid: holder.pid!,
      /** Drops or restores every packet of the pod. */
      setConnected: (connected: boolean) =>
        ip(this.gateway.pid!, `link set ${link} ${connected ? 'master bridge0' : 'nomaster'}`),
      detach: () => {
        ip(this.gateway.pid!, `link delete ${link}`);
        holder.stdin.end();
      },
    };
  }

  /** A connection to an address inside the network. */
  connect(host: string, port: number) {
    return this.open<Socket>('connect', host, port);
  }

  /** Listens at an address inside the network, and joins each connection to the one that `dial` makes. */
  async relayFromInside(address: string, port: number, dial: Dial) {
    ip(this.gateway.pid!, `address replace ${address}/16 dev bridge0`);
    this.relay(await this.open<Server>('listen', address, port), dial);
  }

  /** The same from a free loopback port, which it gives. */
  async relayFromLoopback(dial: Dial) {
    const server = createServer().listen(0, '127.0.0.1');
    this.relay(server, dial);
    await once(server, 'listening');
    return (server.address() as AddressInfo).port;
  }

  async stop() {
    for (const server of this.servers) server.close();
    for (const socket of this.sockets) socket.destroy();
    const exited = once(this.gateway, 'exit');
    this.gateway.kill('SIGKILL');
    await exited;
  }

  private open<T>(operation: string, host: string, port: number) {
    return new Promise<T>((resolve, reject) => {
      const id = ++this.serial;
      this.pending.set(id, (error, handle) => (handle ? resolve(handle) : reject(new Error(error))));
      this.gateway.send({ id, operation, host, port }, (error) => error && reject(error));
    });
  }

  private relay(server: Server, dial: Dial) {
    this.servers.add(server);
    server.on('connection', async (near) => {
      this.track(near);
      const far = await dial().catch(() => undefined);
      if (!far || near.destroyed) {
        near.destroy();
        far?.destroy();
        return;
      }
      this.track(far);
      near.on('close', () => far.destroySoon()).pipe(far);
      far.on('close', () => near.destroySoon()).pipe(near);
    });
  }

  private track(socket: Socket) {
    this.sockets.add(socket);
    socket.setNoDelay(true);
    // An error closes the socket, and the close is passed on to its partner.
    socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
  }
}
