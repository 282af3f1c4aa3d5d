package cdk8s.shardingsphere;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.data.Stat;

/** The generations and their leases, as last read, and the deletion of those that are over. */
final class Ledger {
    private static final String LAYOUT = "1";

    private static final String CLOCK = "/clock";

    /** Where the proxy reserves an id while it takes it, before and from 5.5.1. */
    private static final String[] RESERVATIONS = {"/worker_id/", "/reservation/worker_id/"};

    final Registry registry;

    /** Newest first. */
    final List<Generation> generations = new ArrayList<>();

    /** The number and the range that were dealt last. */
    long lastNumber;

    int lastRange;

    private final Stat head = new Stat();

    private long now;

    Ledger(final Registry registry) {
        this.registry = registry;
    }

    void createIfAbsent() throws KeeperException, InterruptedException {
        registry.ensure(Generation.RECORDS, LAYOUT + " 0 0");
        registry.ensure(Generation.TREES, "");
        registry.ensure(CLOCK, "");
    }

    void read() throws KeeperException, InterruptedException {
        // A write also brings the server that this client reads from up to date.
        now = registry.touch(CLOCK);
        String[] fields = String.valueOf(registry.read(Generation.RECORDS, head)).split(" ");
        if (!LAYOUT.equals(fields[0])) {
            throw new IllegalStateException("The registry's " + Generation.RECORDS + " is not in layout " + LAYOUT
                    + ". Use the version of cdk8s-shardingsphere that wrote it, or give config.mode a new namespace.");
        }
        lastNumber = Long.parseLong(fields[1]);
        lastRange = Integer.parseInt(fields[2]);
        generations.clear();
        for (String name : registry.children(Generation.RECORDS, null)) {
            readGeneration(name);
        }
        generations.sort(Comparator.comparingLong(each -> -each.number));
    }

    private void readGeneration(final String name) throws KeeperException, InterruptedException {
        String path = Generation.RECORDS + "/" + name;
        Stat stat = new Stat();
        String record = registry.read(path, null);
        if (record == null || registry.read(path + "/leases", stat) == null) {
            return;
        }
        Generation generation = Generation.parse(name, record, stat.getMtime());
        for (String pod : registry.children(generation.leasesPath(), null)) {
            String lease = registry.read(generation.leasesPath() + "/" + pod, stat);
            if (lease != null) {
                generation.leases.add(new Lease(generation, pod, lease, stat.getMtime(), stat.getVersion()));
            }
        }
        generations.add(generation);
    }

    /** Records a new generation as the last. It fails if another has been dealt since the ledger was read. */
    Op deal(final Generation generation) {
        return registry.set(Generation.RECORDS, LAYOUT + " " + generation.number + " " + generation.range, head.getVersion());
    }

    /** The sealed generation that was in use last, or null. */
    Generation current() {
        return generations.stream().filter(each -> each.sealed).max(Comparator.comparingLong(each -> each.lastUsed)).orElse(null);
    }

    /** Whether a pod has let go, or has been silent for {@code limit} though ZooKeeper was there to hear it. */
    boolean isOver(final Lease lease, final long limit) {
        long silence = now - lease.beat;
        if (lease.released) {
            return silence > Timing.REST;
        }
        return silence > limit && registry.connectedMillis() > Math.min(limit, Timing.RECOVERY);
    }

    /** Deletes what is over. The current generation stays, so that DistSQL edits outlast a restart of every pod. */
    void collect(final long grace) throws KeeperException, InterruptedException {
        Generation current = current();
        for (Generation generation : new ArrayList<>(generations)) {
            if (!generation.equals(current) && generation.leases.stream().allMatch(each -> isOver(each, grace))) {
                delete(generation);
                continue;
            }
            // A silent pod may only be cut off from ZooKeeper, so it keeps its id for as long as there are others.
            boolean crowded = generation.leases.size() > Generation.RANGE_SIZE / 2;
            for (Lease lease : new ArrayList<>(generation.leases)) {
                if ((lease.released || crowded) && isOver(lease, Timing.GRACE)) {
                    delete(lease);
                }
            }
        }
    }

    /** Runs for as long as the proxy does, on a thread of its own, since deleting a large tree takes a while. */
    void keepTidy() {
        try {
            long pause = Timing.COLLECTION;
            while (true) {
                Thread.sleep(pause);
                pause = tidy() ? Timing.COLLECTION : Timing.HEARTBEAT;
            }
        } catch (final InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Every pod does this, so losing a race is usual. No failure here is a reason to stop serving. */
    private boolean tidy() throws InterruptedException {
        try {
            read();
            collect(Timing.GRACE);
            sweep();
            return true;
        } catch (final KeeperException | RuntimeException unfinished) {
            return false;
        }
    }

    /** Deletes the proxy's trees, and so the passwords, of generations that have no record any more. */
    private void sweep() throws KeeperException, InterruptedException {
        for (String name : registry.children(Generation.TREES, null)) {
            if (name.matches("g\\d+") && registry.read(Generation.RECORDS + "/" + name, null) == null) {
                registry.deleteTree(Generation.TREES + "/" + name);
            }
        }
    }

    /** Fails if a pod has joined, or has been heard, since the ledger was read. */
    private void delete(final Generation generation) throws KeeperException, InterruptedException {
        List<Op> operations = new ArrayList<>();
        for (Lease lease : generation.leases) {
            operations.add(registry.delete(lease.path(), lease.version));
        }
        operations.addAll(Arrays.asList(registry.delete(generation.leasesPath(), -1), registry.delete(generation.path(), -1)));
        registry.commit(operations);
        generations.remove(generation);
    }

    /** Frees a pod's worker id. */
    void delete(final Lease lease) throws KeeperException, InterruptedException {
        List<Op> operations = new ArrayList<>();
        operations.add(registry.delete(lease.path(), lease.version));
        String pin = lease.generation.workerIdsPath() + "/" + lease.pin;
        String workerId = registry.read(pin, null);
        if (workerId != null) {
            operations.add(registry.delete(pin, -1));
            // Until the dead proxy's session expires, the next one would try to reserve this id over and over.
            for (String folder : RESERVATIONS) {
                String reservation = lease.generation.tree() + folder + workerId;
                if (lease.pin.equals(registry.read(reservation, null))) {
                    operations.add(registry.delete(reservation, -1));
                }
            }
        }
        registry.commit(operations);
        lease.generation.leases.remove(lease);
    }
}
