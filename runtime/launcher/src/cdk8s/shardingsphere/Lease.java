package cdk8s.shardingsphere;

/** A pod's hold on a generation and on its worker id. It is a persistent node, so an outage does not end it. */
final class Lease {
    /** Stands for the instance id until the proxy has taken a worker id. */
    static final String NO_PIN = "-";

    final Generation generation;

    final String pod;

    final boolean released;

    /** The proxy's instance id, which names the node that holds its worker id. */
    final String pin;

    /** The time of the last write. */
    final long beat;

    final int version;

    Lease(final Generation generation, final String pod, final String record, final long beat, final int version) {
        this.generation = generation;
        this.pod = pod;
        String[] fields = record.split(" ");
        released = "released".equals(fields[0]);
        pin = fields[1];
        this.beat = beat;
        this.version = version;
    }

    static String record(final boolean released, final String pin) {
        return (released ? "released " : "held ") + pin;
    }

    String path() {
        return generation.leasesPath() + "/" + pod;
    }
}
