package cdk8s.shardingsphere;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import org.apache.zookeeper.KeeperException;

/**
 * Starts the proxy in the registry namespace that belongs to its files, so that they apply.
 *
 * <p>It takes the proxy's own arguments: the port and the conf folder. docs/registry-layout.md has the protocol.
 */
public final class Launcher {
    private static final String BOOTSTRAP = "org.apache.shardingsphere.proxy.Bootstrap";

    private static final Path TERMINATION_LOG = Paths.get("/dev/termination-log");

    private Launcher() {
    }

    public static void main(final String[] args) throws Exception {
        Class<?> bootstrap = Class.forName(BOOTSTRAP, false, Launcher.class.getClassLoader());
        ProxyFiles files = new ProxyFiles(Paths.get(args[1]));
        Registry registry = new Registry(files.servers(), files.digest(), files.namespace());
        Ledger ledger = new Ledger(registry);
        // The name of the proxy's jar has its version, whatever the image is called.
        String release = bootstrap.getProtectionDomain().getCodeSource().getLocation().getPath();
        Tenancy tenancy = new Tenancy(registry, admit(ledger, files.hash(release)), Integer.parseInt(args[0]));

        Runtime.getRuntime().addShutdownHook(new Thread(tenancy::release, "launcher-release"));
        inBackground("launcher-lease", tenancy::keep);
        inBackground("launcher-tidy", ledger::keepTidy);

        files.setNamespace(files.namespace() + tenancy.tree());
        try {
            bootstrap.getMethod("main", String[].class).invoke(null, (Object) args);
        } catch (final InvocationTargetException failure) {
            failure.getCause().printStackTrace();
            // The proxy's own threads would keep the JVM alive, with the port closed.
            System.exit(1);
        }
    }

    private static void inBackground(final String name, final Runnable job) {
        Thread thread = new Thread(job, name);
        thread.setDaemon(true);
        thread.start();
    }

    private static Lease admit(final Ledger ledger, final String hash) throws InterruptedException {
        Admission admission = new Admission(ledger, System.getenv("PROXY_POD_UID"), hash);
        String announced = null;
        while (true) {
            String obstacle;
            try {
                Lease lease = admission.attempt();
                if (lease != null) {
                    return lease;
                }
                obstacle = admission.obstacle();
            } catch (final KeeperException.NodeExistsException | KeeperException.NoNodeException
                    | KeeperException.BadVersionException overtaken) {
                obstacle = announced;
            } catch (final KeeperException.NoAuthException refused) {
                throw stop("ZooKeeper refuses this digest at " + refused.getPath() + ", which was written with another."
                        + " Restore the digest, or give config.mode a new namespace.");
            } catch (final IllegalStateException unreadable) {
                throw stop(unreadable.getMessage());
            } catch (final KeeperException away) {
                obstacle = "ZooKeeper (" + away.code() + ")";
            }
            if (obstacle != null && !obstacle.equals(announced)) {
                log("waiting for " + obstacle);
                announced = obstacle;
            }
            Thread.sleep(500);
        }
    }

    static void log(final String message) {
        System.out.println("launcher: " + message);
    }

    /** Ends the JVM at once, since a proxy that has lost its worker id must not generate one more key. */
    static Error stop(final String reason) {
        log("stopping. " + reason);
        try {
            Files.write(TERMINATION_LOG, reason.getBytes(StandardCharsets.UTF_8), StandardOpenOption.WRITE);
        } catch (final IOException unwritable) {
            log("could not write " + TERMINATION_LOG);
        }
        Runtime.getRuntime().halt(1);
        return new AssertionError(reason);
    }
}
