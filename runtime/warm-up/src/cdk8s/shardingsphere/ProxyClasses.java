package cdk8s.shardingsphere;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Finds the proxy's classes by pattern, since their packages move between releases, and runs none of their code.
 *
 * <p>As a task, it links those of a login and a sharded query, and gives their number.
 */
final class ProxyClasses implements Callable<Integer> {
    /** In a pattern, stands for the dialect's name in any case. */
    static final String DIALECT = "@";

    static final String OWN = "org/apache/shardingsphere/";

    private static final String JARS = "(shardingsphere|netty-(buffer|common)|transmittable)-.*\\.jar";

    /** What a first login and query load, by the JVM's class log. A package stands whole where they use much of it. */
    private static final String QUERY_PATH = "io/netty/(buffer/|util/(Recycler|ResourceLeak))"
            + "|com/alibaba/ttl/T"
            + "|" + OWN + "(authentication/"
            + "|infra/(binder|checker|connection|context|executor|hint|merge|parser|rewrite|route|session)/"
            + "|(authority|sharding|single)/(auditor|checker|decider|merge|rewrite|route)/"
            + "|\\w+/(route|merge|rewrite/context)/\\w+\\."
            + "|(db|database)/protocol/" + DIALECT + "/(?!packet/binlog)"
            + "|proxy/frontend/(authentication|command|connection|executor|state|" + DIALECT + ")/"
            + "|proxy/backend/(communication/jdbc/|connector/|response/|(handler|text)/(admin/|checker/|data/.*|)\\w+\\.)"
            + "|proxy/backend/.*(ExecutorCreator|HeaderBuilder|SizeSetter)\\."
            + "|sql/parser/(api/|core/|.*Facade\\.|(statement/core|sql/common)/(extractor|util|segment/dml/(expr|predicate))/))";

    private final List<String> paths = new ArrayList<>();

    private final String dialect;

    ProxyClasses(final String dialect) throws IOException {
        this.dialect = dialect;
        Pattern jars = Pattern.compile(JARS);
        for (String file : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (jars.matcher(new File(file).getName()).matches()) {
                list(file);
            }
        }
    }

    private void list(final String file) throws IOException {
        try (ZipFile jar = new ZipFile(file)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                // Half of all classes are generated from the grammars, and a parser loads its own.
                if (entry.getName().endsWith(".class") && !entry.getName().contains("/autogen/")) {
                    paths.add(entry.getName());
                }
            }
        }
    }

    @Override
    public Integer call() throws TimeoutException {
        return link(QUERY_PATH).size();
    }

    /** Loads and verifies the classes whose path starts with a match. */
    List<Class<?>> link(final String regex) throws TimeoutException {
        Pattern pattern = Pattern.compile(regex.replace(DIALECT, "(?i:" + dialect + ")"));
        List<Class<?>> linked = new ArrayList<>();
        for (String path : paths) {
            if (pattern.matcher(path).lookingAt()) {
                WarmUp.stopIfLate();
                String name = path.substring(0, path.lastIndexOf('.')).replace('/', '.');
                try {
                    Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
                    // Reflection makes the JVM verify a class without initialising it.
                    type.getDeclaredConstructors();
                    linked.add(type);
                } catch (final ClassNotFoundException | LinkageError ignored) {
                    // It needs an optional library that the image lacks.
                }
            }
        }
        return linked;
    }
}
