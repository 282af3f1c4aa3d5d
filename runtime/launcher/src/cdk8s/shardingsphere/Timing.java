package cdk8s.shardingsphere;

/** The protocol's times, in milliseconds. */
final class Timing {
    static final long HEARTBEAT = 5_000;

    static final long COLLECTION = 10_000;

    /** How long a released worker id rests: longer than a JVM takes to end, and than two nodes' clocks differ. */
    static final long REST = 10_000;

    /** After this silence, a pod no longer counts as using or as seeding its generation. */
    static final long PATIENCE = 30_000;

    /** After this silence, a pod counts as dead, and its worker id may go to another. */
    static final long GRACE = 1000 * Long.getLong("cdk8s.shardingsphere.graceSeconds", 600);

    /** Time enough for every living pod to be heard again, once ZooKeeper is back. */
    static final long RECOVERY = Math.min(GRACE, 120_000);

    private Timing() {
    }
}
