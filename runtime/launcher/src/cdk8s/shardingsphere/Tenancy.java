package cdk8s.shardingsphere;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher;

/** A pod's stay in its generation: it seals it, keeps its lease and worker id, and lets go at the end. */
final class Tenancy {
    private static final long POLL_MILLIS = 200;

    private static final long RELEASE_MILLIS = 2_000;

    private final Registry registry;

    private final Lease lease;

    private final WorkerIdPin pin;

    private final int port;

    private final Semaphore wakeUps = new Semaphore(0);

    private final Watcher wake = event -> wakeUps.release();

    private boolean sealed;

    /** How often in a row the port was open. From 5.5.1 the proxy opens it for an instant before it boots. */
    private int timesOpen;

    private long nextBeat = Registry.monotonicMillis();

    private boolean released;

    Tenancy(final Registry registry, final Lease lease, final int port) {
        this.registry = registry;
        this.lease = lease;
        this.port = port;
        pin = new WorkerIdPin(registry, lease);
        sealed = lease.generation.sealed;
    }

    /** The proxy's namespace, below the configured one. */
    String tree() {
        return lease.generation.tree();
    }

    /** Runs for as long as the proxy does. The proxy serves on while ZooKeeper is away. */
    void keep() {
        try {
            while (true) {
                boolean heard = renew();
                long pause = heard && sealed ? nextBeat - Registry.monotonicMillis() : POLL_MILLIS;
                wakeUps.tryAcquire(pause, TimeUnit.MILLISECONDS);
            }
        } catch (final InterruptedException | RuntimeException failure) {
            throw Launcher.stop("The lease on " + lease.generation + " can no longer be kept: " + failure);
        }
    }

    /** Whether ZooKeeper answered. */
    private synchronized boolean renew() throws InterruptedException {
        if (released) {
            return false;
        }
        try {
            pin.secure(wake);
            if (Registry.monotonicMillis() >= nextBeat) {
                beat();
            }
            sealOnceOpen();
            return true;
        } catch (final KeeperException away) {
            return false;
        }
    }

    private void beat() throws KeeperException, InterruptedException {
        try {
            registry.commit(Arrays.asList(registry.set(lease.path(), Lease.record(false, pin.name()), -1),
                    registry.set(lease.generation.leasesPath(), "", -1)));
        } catch (final KeeperException.NoNodeException gone) {
            throw Launcher.stop("This pod's lease on " + lease.generation + " is gone from the registry, so another pod"
                    + " may have its worker id. The pod was cut off for too long, or ZooKeeper lost its data.");
        }
        nextBeat = Registry.monotonicMillis() + Timing.HEARTBEAT;
    }

    private void sealOnceOpen() throws KeeperException, InterruptedException {
        if (sealed) {
            return;
        }
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), (int) POLL_MILLIS);
            timesOpen++;
        } catch (final IOException closed) {
            timesOpen = 0;
        }
        if (timesOpen >= 2) {
            registry.commit(Arrays.asList(registry.set(lease.generation.path(), lease.generation.record(true), -1),
                    registry.set(lease.generation.leasesPath(), "", -1)));
            sealed = true;
        }
    }

    /** Lets go of the lease as the JVM ends. An absent ZooKeeper does not hold up the end. */
    void release() {
        Thread writer = new Thread(this::markReleased, "launcher-release-writer");
        writer.start();
        try {
            writer.join(RELEASE_MILLIS);
        } catch (final InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void markReleased() {
        released = true;
        try {
            registry.commit(Collections.singletonList(registry.set(lease.path(), Lease.record(true, pin.name()), -1)));
        } catch (final KeeperException | InterruptedException failure) {
            Launcher.log("could not release the lease, which will lapse: " + failure);
        }
    }
}
