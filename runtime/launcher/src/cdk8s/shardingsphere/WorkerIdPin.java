package cdk8s.shardingsphere;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.apache.zookeeper.ClientCnxn;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.data.Stat;

/**
 * Makes the node that holds this proxy's worker id persistent.
 *
 * <p>The proxy writes it as an ephemeral one. ZooKeeper deletes that with the session, and the next pod then gets
 * the id of one that still serves.
 */
final class WorkerIdPin {
    static final String PLACEHOLDER = "reserved-";

    /** Whether the release takes its ids from a counter. It never hands one out again, so none needs a pin. */
    static final boolean COUNTED = Boolean.getBoolean("cdk8s.shardingsphere.countedWorkerIds");

    private static final String SEND_THREAD = ClientCnxn.class.getName() + "$SendThread";

    /** Ended ones too, since a node outlives its client's loss of the session for a while. */
    private final Set<Long> ownSessions = new HashSet<>();

    private final Registry registry;

    private final Lease lease;

    private String name = Lease.NO_PIN;

    WorkerIdPin(final Registry registry, final Lease lease) {
        this.registry = registry;
        this.lease = lease;
    }

    /** The proxy's instance id, once it has taken a worker id. */
    String name() {
        return name;
    }

    /** Pins the proxy's node if it is not pinned, and has {@code watcher} told when any proxy writes one. */
    void secure(final Watcher watcher) throws KeeperException, InterruptedException {
        if (COUNTED) {
            return;
        }
        String folder = lease.generation.workerIdsPath();
        Stat stat = new Stat();
        if (!Lease.NO_PIN.equals(name)) {
            String workerId = registry.read(folder + "/" + name, stat);
            if (workerId == null) {
                throw Launcher.stop("This pod's worker id is gone from the registry, so another pod may have it.");
            }
            if (stat.getEphemeralOwner() != 0) {
                pin(workerId);
            }
            return;
        }
        noteSessions();
        for (String child : registry.children(folder, watcher)) {
            String workerId = child.startsWith(PLACEHOLDER) ? null : registry.read(folder + "/" + child, stat);
            if (workerId == null || stat.getEphemeralOwner() == 0) {
                continue;
            }
            noteSessions();
            if (ownSessions.contains(stat.getEphemeralOwner())) {
                name = child;
                pin(workerId);
                return;
            }
        }
    }

    private void pin(final String workerId) throws KeeperException, InterruptedException {
        if (!lease.generation.owns(Integer.parseInt(workerId))) {
            throw Launcher.stop("The proxy took worker id " + workerId + ", which is outside " + lease.generation + ".");
        }
        String path = lease.generation.workerIdsPath() + "/" + name;
        registry.commit(Arrays.asList(registry.delete(path, -1), registry.create(path, workerId),
                registry.set(lease.path(), Lease.record(false, name), -1)));
    }

    /**
     * A node's session says whose it is. Each release keeps its client somewhere else, but every ZooKeeper client
     * has a sending thread that belongs to its connection.
     */
    private void noteSessions() {
        // With room for threads that start meanwhile.
        Thread[] threads = new Thread[Thread.activeCount() * 2];
        try {
            for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
                if (SEND_THREAD.equals(thread.getClass().getName())) {
                    Field connection = thread.getClass().getDeclaredField("this$0");
                    connection.setAccessible(true);
                    ownSessions.add(((ClientCnxn) connection.get(thread)).getSessionId());
                }
            }
        } catch (final ReflectiveOperationException unknownClient) {
            ownSessions.clear();
        }
        // The launcher has a session of its own, so there is always one to find.
        if (ownSessions.isEmpty()) {
            throw Launcher.stop("This release's ZooKeeper client does not show its sessions, so worker ids cannot be kept"
                    + " unique. Upgrade cdk8s-shardingsphere, or use ConfigOwner.REGISTRY.");
        }
    }
}
