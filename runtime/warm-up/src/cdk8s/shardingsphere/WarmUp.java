package cdk8s.shardingsphere;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Rehearses a first login and query, then runs the proxy's main class, so that the port opens on a warm JVM.
 *
 * <p>Its arguments are the SQL dialect, "groovy" or "no-groovy", the main class, and that class's own arguments.
 */
public final class WarmUp {
    private static final long START = System.nanoTime();

    private static final long LIMIT_MILLIS = Long.getLong("cdk8s.shardingsphere.warmUpMillis", 30_000);

    private WarmUp() {
    }

    public static void main(final String[] args) throws ReflectiveOperationException, InterruptedException {
        System.out.println("warm-up: " + rehearse(args[0], "groovy".equals(args[1])));
        try {
            Object rest = Arrays.copyOfRange(args, 3, args.length);
            Class.forName(args[2]).getMethod("main", String[].class).invoke(null, rest);
        } catch (final InvocationTargetException failure) {
            failure.getCause().printStackTrace();
            // The proxy's own threads would keep the JVM alive, with the port closed.
            System.exit(1);
        }
    }

    /** Runs ahead of the boot, not beside it: two threads that initialise Groovy's classes at once can deadlock. */
    private static String rehearse(final String dialect, final boolean groovy) throws InterruptedException {
        FutureTask<Integer> task = new FutureTask<>(new Rehearsal(dialect, groovy));
        Thread thread = new Thread(task, "warm-up");
        thread.setDaemon(true);
        thread.start();
        try {
            // The step that is under way at the limit gets as long again.
            int linked = task.get(2 * LIMIT_MILLIS, TimeUnit.MILLISECONDS);
            return "ran the " + dialect + " parser and loaded " + linked + " classes in " + elapsedMillis() + " ms";
        } catch (final ExecutionException | TimeoutException failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return "gave up after " + elapsedMillis() + " ms, so the first query may be slow: "
                    + cause.toString().replace('\n', ' ');
        }
    }

    /** Called between steps. An interrupt could fail a class's initialiser, and so break that class for the proxy. */
    static void stopIfLate() throws TimeoutException {
        if (elapsedMillis() > LIMIT_MILLIS) {
            throw new TimeoutException();
        }
    }

    private static long elapsedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - START);
    }
}
