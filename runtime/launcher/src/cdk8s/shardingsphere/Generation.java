package cdk8s.shardingsphere;

import java.util.ArrayList;
import java.util.List;

/** One config's time in the registry: a namespace for the proxy, and a range of worker ids that no other has. */
final class Generation {
    static final int WORKER_IDS = 1024;

    static final int RANGE_SIZE = 64;

    static final String RECORDS = "/generations";

    static final String TREES = "/ns";

    final long number;

    final int range;

    final String hash;

    /** Whether a proxy has booted in it, and so has written the whole config there. */
    final boolean sealed;

    /** The time of the last heartbeat of any of its pods. */
    final long lastUsed;

    final List<Lease> leases = new ArrayList<>();

    Generation(final long number, final int range, final String hash, final boolean sealed, final long lastUsed) {
        this.number = number;
        this.range = range;
        this.hash = hash;
        this.sealed = sealed;
        this.lastUsed = lastUsed;
    }

    static Generation parse(final String name, final String record, final long lastUsed) {
        String[] fields = record.split(" ");
        long number = Long.parseLong(name.substring(1));
        return new Generation(number, Integer.parseInt(fields[1]), fields[2], "sealed".equals(fields[0]), lastUsed);
    }

    String record(final boolean asSealed) {
        return (asSealed ? "sealed " : "seeding ") + range + " " + hash;
    }

    String name() {
        return "g" + number;
    }

    String path() {
        return RECORDS + "/" + name();
    }

    String leasesPath() {
        return path() + "/leases";
    }

    /** The proxy's namespace. */
    String tree() {
        return TREES + "/" + name();
    }

    /** Where the proxy notes the worker ids that are taken. */
    String workerIdsPath() {
        return tree() + "/nodes/compute_nodes/worker_id";
    }

    int firstId() {
        return range * RANGE_SIZE;
    }

    boolean owns(final int workerId) {
        return workerId >= firstId() && workerId < firstId() + RANGE_SIZE;
    }

    @Override
    public String toString() {
        return "generation " + name() + " (worker ids " + firstId() + "-" + (firstId() + RANGE_SIZE - 1) + ")";
    }
}
