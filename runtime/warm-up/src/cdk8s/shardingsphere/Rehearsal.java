package cdk8s.shardingsphere;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * The work of a first login and query that needs no config. Its result is the number of classes that it linked.
 *
 * <p>It calls the libraries below the proxy's engines, and never the engines: they keep the settings that they first
 * see, and they are what the metrics agent counts.
 */
final class Rehearsal implements Callable<Integer> {
    /** Valid in every dialect. A parser remembers its decisions by token type, so they serve any table and column. */
    private static final String[] STATEMENTS = {
        "SELECT a, b FROM t WHERE a = 1 AND b = 'b'",
        "SELECT t.a, COUNT(*) AS n FROM t JOIN u ON t.a = u.a WHERE t.b IN (?, ?) GROUP BY t.a ORDER BY n DESC LIMIT 1",
        "INSERT INTO t (a, b) VALUES (1, 'b')",
        "UPDATE t SET b = ? WHERE a = ?",
    };

    /** Groovy's Closure.DELEGATE_ONLY. */
    private static final int DELEGATE_ONLY = 3;

    private final String dialect;

    private final boolean groovy;

    Rehearsal(final String dialect, final boolean groovy) {
        this.dialect = dialect;
        this.groovy = groovy;
    }

    @Override
    public Integer call() throws Exception {
        ProxyClasses classes = new ProxyClasses(dialect);
        // Linking initialises nothing, so it can have a thread of its own.
        FutureTask<Integer> linking = new FutureTask<>(classes);
        new Thread(linking, "warm-up-link").start();
        parseStatements(classes);
        if (groovy) {
            evaluateExpression();
        }
        // These enums are tables, and that of the character sets takes hundreds of lambdas to fill.
        for (Class<?> each : classes.link(ProxyClasses.OWN + "(db|database|proxy)/\\w+/" + ProxyClasses.DIALECT
                + "/.*(CharacterSets?|ColumnType)\\.")) {
            each.getEnumConstants();
        }
        buildCache();
        return linking.get();
    }

    private void parseStatements(final ProxyClasses classes) throws ReflectiveOperationException, TimeoutException {
        Class<?> lexer = ofDialect(classes, "Lexer");
        Class<?> parser = ofDialect(classes, "Parser");
        Class<?> visitor = ofDialect(classes, "DMLStatement(SQL)?Visitor");
        Method stream = Class.forName("org.antlr.v4.runtime.CharStreams").getMethod("fromString", String.class);
        Class<?> tokens = Class.forName("org.antlr.v4.runtime.CommonTokenStream");
        // Parsers share what they remember, so this one must decide as the proxy's do.
        Object mode = Class.forName("org.antlr.v4.runtime.atn.PredictionMode").getField("SLL").get(null);
        for (String sql : STATEMENTS) {
            Object parsing = create(parser, create(tokens, create(lexer, stream.invoke(null, sql))));
            invoke(parsing, "removeErrorListeners");
            invoke(invoke(parsing, "getInterpreter"), "setPredictionMode", mode);
            invoke(invoke(invoke(parsing, "parse"), "getRootNode"), "accept", create(visitor));
        }
    }

    private Class<?> ofDialect(final ProxyClasses classes, final String suffix)
            throws ClassNotFoundException, TimeoutException {
        List<Class<?>> found = classes.link(ProxyClasses.OWN + "sql/parser/.*/" + ProxyClasses.DIALECT + suffix + "\\.");
        if (found.isEmpty()) {
            throw new ClassNotFoundException(dialect + suffix);
        }
        return found.get(0);
    }

    /** Takes the steps of the INLINE algorithm, in a shell of its own. */
    private static void evaluateExpression() throws ReflectiveOperationException, TimeoutException {
        Class<?> shell = Class.forName("groovy.lang.GroovyShell");
        Object script = shell.getMethod("parse", String.class).invoke(create(shell), "{it -> \"t_${a % 2}\"}");
        Object variables = create(Class.forName("groovy.util.Expando"));
        Object closure = invoke(invoke(script, "run"), "rehydrate", variables, null, null);
        invoke(closure, "setResolveStrategy", DELEGATE_ONLY);
        invoke(closure, "setProperty", "a", 1);
        invoke(invoke(closure, "call"), "toString");
    }

    /** Builds a cache of the kind that holds parsed statements, and drops it. */
    private static void buildCache() throws ReflectiveOperationException, TimeoutException {
        try {
            Object builder = Class.forName("com.github.benmanes.caffeine.cache.Caffeine").getMethod("newBuilder").invoke(null);
            invoke(invoke(invoke(builder, "softValues"), "maximumSize", 1), "build");
        } catch (final ClassNotFoundException ignored) {
            // The oldest releases use Guava's cache, which their boot warms.
        }
    }

    /** Calls the constructor that takes these arguments, or else one that takes a null after them. */
    private static Object create(final Class<?> type, final Object... arguments) throws ReflectiveOperationException {
        for (int count = arguments.length; count <= arguments.length + 1; count++) {
            for (Constructor<?> each : type.getConstructors()) {
                if (each.getParameterCount() == count) {
                    return each.newInstance(Arrays.copyOf(arguments, count));
                }
            }
        }
        throw new NoSuchMethodException(type.getName());
    }

    private static Object invoke(final Object target, final String name, final Object... arguments)
            throws ReflectiveOperationException, TimeoutException {
        WarmUp.stopIfLate();
        for (Method each : target.getClass().getMethods()) {
            if (each.getName().equals(name) && each.getParameterCount() == arguments.length) {
                return each.invoke(target, arguments);
            }
        }
        throw new NoSuchMethodException(name);
    }
}
