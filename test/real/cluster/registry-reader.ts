import { connect } from 'node:net';

const GET_DATA = 4;
const GET_CHILDREN = 8;
const CLOSE = -11;
const NO_NODE = -101;

const int = (value: number) => Buffer.from(new Int32Array([value]).buffer).swap32();
const sized = (...parts: Buffer[]) => Buffer.concat([int(Buffer.concat(parts).length), ...parts]);

/** One read, in a session of its own and with no login. ZooKeeper's own client costs a JVM for each look. */
async function request(port: number, operation: number, path: string) {
  const socket = connect(port, '127.0.0.1').setTimeout(30_000, () => socket.destroy());
  socket.write(sized(int(0), Buffer.alloc(8), int(30_000), Buffer.alloc(8), sized(Buffer.alloc(16))));
  const frames: Buffer[] = [];
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 4 && unread.length >= 4 + unread.readInt32BE()) {
      frames.push(unread.subarray(4, 4 + unread.readInt32BE()));
      unread = unread.subarray(4 + unread.readInt32BE());
      if (frames.length === 1) socket.write(sized(int(1), int(operation), sized(Buffer.from(path)), Buffer.alloc(1)));
      if (frames.length === 2) socket.write(sized(int(2), int(CLOSE)));
    }
  }
  if (frames.length < 2) throw new Error(`ZooKeeper did not answer for ${path}.`);
  const error = frames[1].readInt32BE(12);
  if (error !== 0 && error !== NO_NODE) throw new Error(`ZooKeeper answered ${error} for ${path}.`);
  return error === NO_NODE ? undefined : frames[1].subarray(16);
}

/** A node's text, if it exists. */
export async function readNode(port: number, path: string) {
  const body = await request(port, GET_DATA, path);
  return body?.toString('utf8', 4, 4 + Math.max(body.readInt32BE(), 0));
}

/** A node's children, in order, and none if it does not exist. */
export async function listNode(port: number, path: string) {
  const body = await request(port, GET_CHILDREN, path);
  const names: string[] = [];
  for (let at = 4; body && at < body.length; at += 4 + body.readInt32BE(at)) {
    names.push(body.toString('utf8', at + 4, at + 4 + body.readInt32BE(at)));
  }
  return names.sort();
}
