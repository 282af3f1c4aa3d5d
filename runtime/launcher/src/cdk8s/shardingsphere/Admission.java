package cdk8s.shardingsphere;

import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;

/** Decides whether a starting pod joins a generation, seeds a new one, or waits. */
final class Admission {
    /** Range 0 is never dealt, so that the pods of an installation that is being taken over keep their ids. */
    private static final int RANGES = Generation.WORKER_IDS / Generation.RANGE_SIZE - 1;

    private final Ledger ledger;

    private final Registry registry;

    private final String pod;

    private final String hash;

    private String obstacle;

    Admission(final Ledger ledger, final String pod, final String hash) {
        if (pod == null) {
            throw Launcher.stop("The variable PROXY_POD_UID is not set. It must hold the pod's metadata.uid.");
        }
        this.ledger = ledger;
        registry = ledger.registry;
        this.pod = pod;
        this.hash = hash;
    }

    /** What the last attempt had to wait for. */
    String obstacle() {
        return obstacle;
    }

    /** The pod's new lease, or null where it must wait. A race with another pod fails the transaction. */
    Lease attempt() throws KeeperException, InterruptedException {
        ledger.createIfAbsent();
        ledger.read();
        dropEarlierLeases();
        ledger.collect(Timing.GRACE);

        for (Generation generation : ledger.generations) {
            if (generation.hash.equals(hash) && generation.sealed && isInUse(generation)) {
                return join(generation);
            }
        }
        for (Generation generation : ledger.generations) {
            if (generation.hash.equals(hash) && !generation.sealed && isBeingSeeded(generation)) {
                obstacle = "another pod to seed " + generation;
                return null;
            }
        }
        int range = freeRange();
        if (range == 0) {
            ledger.collect(Timing.RECOVERY);
            obstacle = "a range of worker ids, as all " + RANGES + " are held by the pods of other configs";
            return null;
        }
        return seed(new Generation(freeNumber(), range, hash, false, 0));
    }

    /** A pod runs one proxy at a time, so a lease in its name belongs to a container that has ended. */
    private void dropEarlierLeases() throws KeeperException, InterruptedException {
        for (Generation generation : ledger.generations) {
            for (Lease lease : new ArrayList<>(generation.leases)) {
                if (lease.pod.equals(pod)) {
                    ledger.delete(lease);
                }
            }
        }
    }

    /** A generation that went out of use has missed the DDL since, so a revert must not meet it. */
    private boolean isInUse(final Generation generation) {
        Generation current = ledger.current();
        return generation.equals(current)
                || generation.leases.stream().anyMatch(each -> !each.released && each.beat > current.lastUsed - Timing.PATIENCE);
    }

    private boolean isBeingSeeded(final Generation generation) {
        return generation.leases.stream().anyMatch(each -> !each.released && !ledger.isOver(each, Timing.PATIENCE));
    }

    /** After ZooKeeper has lost its data, a proxy that still ran may have written part of its old tree again. */
    private long freeNumber() throws KeeperException, InterruptedException {
        List<String> trees = registry.children(Generation.TREES, null);
        long number = ledger.lastNumber + 1;
        while (trees.contains("g" + number)) {
            number++;
        }
        return number;
    }

    /** The next range that no generation has, in turn so that each rests for as long as it can, or 0. */
    private int freeRange() {
        for (int step = 0; step < RANGES; step++) {
            int range = (ledger.lastRange + step) % RANGES + 1;
            if (ledger.generations.stream().noneMatch(each -> each.range == range)) {
                return range;
            }
        }
        return 0;
    }

    private Lease join(final Generation generation) throws KeeperException, InterruptedException {
        if (generation.leases.stream().filter(each -> !Lease.NO_PIN.equals(each.pin)).count() >= Generation.RANGE_SIZE) {
            obstacle = "a worker id, as other pods hold all those of " + generation;
            return null;
        }
        return enter(generation, new ArrayList<>(), "joined " + generation + ", which has this config");
    }

    private Lease seed(final Generation generation) throws KeeperException, InterruptedException {
        List<Op> operations = new ArrayList<>();
        operations.add(ledger.deal(generation));
        operations.add(registry.create(generation.path(), generation.record(false)));
        operations.add(registry.create(generation.leasesPath(), ""));
        operations.add(registry.create(generation.tree(), ""));
        if (WorkerIdPin.COUNTED) {
            advanceCounter(generation, operations);
        } else {
            occupyOtherIds(generation, operations);
        }
        return enter(generation, operations, "seeding " + generation + ", as none in use has this config");
    }

    /** The proxy takes the lowest id that no node here has as its value. */
    private void occupyOtherIds(final Generation generation, final List<Op> operations) {
        operations.add(registry.create(generation.tree() + "/nodes", ""));
        operations.add(registry.create(generation.tree() + "/nodes/compute_nodes", ""));
        operations.add(registry.create(generation.workerIdsPath(), ""));
        for (int id = 0; id < Generation.WORKER_IDS; id++) {
            if (!generation.owns(id)) {
                operations.add(registry.create(generation.workerIdsPath() + "/" + WorkerIdPin.PLACEHOLDER + id, String.valueOf(id)));
            }
        }
    }

    /** Early releases take the number of children that this node has ever had. */
    private void advanceCounter(final Generation generation, final List<Op> operations) {
        String counter = generation.tree() + "/worker_id";
        operations.add(registry.create(counter, ""));
        for (int id = 0; id < generation.firstId(); id++) {
            operations.add(registry.create(counter + "/" + WorkerIdPin.PLACEHOLDER + id, ""));
        }
    }

    private Lease enter(final Generation generation, final List<Op> operations, final String decision)
            throws KeeperException, InterruptedException {
        String record = Lease.record(false, Lease.NO_PIN);
        Lease lease = new Lease(generation, pod, record, 0, 0);
        operations.add(registry.create(lease.path(), record));
        registry.commit(operations);
        Launcher.log(decision);
        return lease;
    }
}
