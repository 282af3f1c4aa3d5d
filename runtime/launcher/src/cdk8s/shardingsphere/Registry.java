package cdk8s.shardingsphere;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;

/** The launcher's connection to ZooKeeper. Paths are below the namespace, and data is text. */
final class Registry {
    private static final int SESSION_MILLIS = 20_000;

    private static final int DELETES_PER_TRANSACTION = 500;

    private final String servers;

    private final String digest;

    private final String root;

    private final List<ACL> acl;

    private ZooKeeper client;

    /** When the connection last came or went. */
    private volatile long changedAt;

    Registry(final String servers, final String digest, final String namespace) {
        this.servers = servers;
        this.digest = digest;
        root = "/" + namespace;
        acl = digest.isEmpty() ? ZooDefs.Ids.OPEN_ACL_UNSAFE : ZooDefs.Ids.CREATOR_ALL_ACL;
    }

    static long monotonicMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    /** For how long the connection has held. */
    synchronized long connectedMillis() {
        return client != null && client.getState().isConnected() ? monotonicMillis() - changedAt : 0;
    }

    /** A node's text, or null where there is no such node. */
    String read(final String path, final Stat stat) throws KeeperException, InterruptedException {
        try {
            byte[] data = client().getData(root + path, false, stat);
            return data == null ? "" : new String(data, StandardCharsets.UTF_8);
        } catch (final KeeperException.NoNodeException absent) {
            return null;
        }
    }

    /** A node's children, or none where there is no such node. */
    List<String> children(final String path, final Watcher watcher) throws KeeperException, InterruptedException {
        try {
            return client().getChildren(root + path, watcher);
        } catch (final KeeperException.NoNodeException absent) {
            return Collections.emptyList();
        }
    }

    /** Writes an empty node, and gives the time of that on ZooKeeper's clock. */
    long touch(final String path) throws KeeperException, InterruptedException {
        return client().setData(root + path, new byte[0], -1).getMtime();
    }

    /** Creates a node and its parents, where they are absent. */
    void ensure(final String path, final String text) throws KeeperException, InterruptedException {
        ensureAbsolute(root + path, text);
    }

    private void ensureAbsolute(final String path, final String text) throws KeeperException, InterruptedException {
        if (path.isEmpty() || client().exists(path, false) != null) {
            return;
        }
        ensureAbsolute(path.substring(0, path.lastIndexOf('/')), "");
        client().create(path, bytes(text), acl, CreateMode.PERSISTENT);
    }

    void deleteTree(final String path) throws KeeperException, InterruptedException {
        ZKUtil.deleteRecursive(client(), root + path, DELETES_PER_TRANSACTION);
    }

    Op create(final String path, final String text) {
        return Op.create(root + path, bytes(text), acl, CreateMode.PERSISTENT);
    }

    Op set(final String path, final String text, final int version) {
        return Op.setData(root + path, bytes(text), version);
    }

    Op delete(final String path, final int version) {
        return Op.delete(root + path, version);
    }

    /** Does all of the operations, or none. */
    void commit(final List<Op> operations) throws KeeperException, InterruptedException {
        client().multi(operations);
    }

    private static byte[] bytes(final String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** A client that stays away is replaced, since a server that lost its data refuses the old one for ever. */
    private synchronized ZooKeeper client() throws InterruptedException {
        if (client != null) {
            ZooKeeper.States state = client.getState();
            if (state.isConnected() || state.isAlive() && monotonicMillis() - changedAt < SESSION_MILLIS) {
                return client;
            }
            client.close();
        }
        changedAt = monotonicMillis();
        try {
            client = new ZooKeeper(servers, SESSION_MILLIS, this::connectionChanged);
        } catch (final IOException failure) {
            throw new UncheckedIOException(failure);
        }
        if (!digest.isEmpty()) {
            client.addAuthInfo("digest", bytes(digest));
        }
        return client;
    }

    private void connectionChanged(final WatchedEvent event) {
        if (event.getType() == Watcher.Event.EventType.None) {
            changedAt = monotonicMillis();
        }
    }
}
