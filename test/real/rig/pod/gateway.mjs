// Runs inside the rig's network, and opens sockets there for the test's process, which is outside it.
import { connect, createServer } from 'node:net';

const OPERATIONS = {
  connect(host, port, opened) {
    // Paused, so that a server's greeting is still unread when the socket is handed over.
    const socket = connect({ host, port, timeout: 5000 }, () => opened(socket.setTimeout(0))).pause();
    return socket.on('timeout', () => socket.destroy(new Error(`connect ETIMEDOUT ${host}:${port}`)));
  },
  listen(host, port, opened) {
    const server = createServer().listen(port, host, () => opened(server));
    return server;
  },
};

process.on('message', ({ id, operation, host, port }) => {
  const opened = (handle) => process.send({ id }, handle, () => operation === 'listen' && handle.close());
  OPERATIONS[operation](host, port, opened).on('error', (error) => process.send({ id, error: error.message }));
});
process.on('disconnect', () => process.exit());
process.send({ id: 0 });
