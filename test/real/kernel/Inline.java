import java.util.List;
import java.util.Map;

/** The kernel's own inline-expression parser. It is called by reflection, since only 5.4.1 and later have this API. */
final class Inline {
    private static final String PACKAGE = "org.apache.shardingsphere.infra.expr.";

    private Inline() {
    }

    @SuppressWarnings("unchecked")
    static List<String> expand(String expression) throws ReflectiveOperationException {
        return (List<String>) parserType().getMethod("splitAndEvaluate").invoke(parser(expression));
    }

    static String evaluate(String expression, String column, String type, String text) throws ReflectiveOperationException {
        Object value = text;
        if (type.equals("int")) {
            value = Integer.valueOf(text);
        } else if (type.equals("long")) {
            value = Long.valueOf(text);
        }
        return (String) parserType().getMethod("evaluateWithArgs", Map.class).invoke(parser(expression.trim()), Map.of(column, value));
    }

    private static Class<?> parserType() throws ClassNotFoundException {
        return Class.forName(PACKAGE + "spi.InlineExpressionParser");
    }

    private static Object parser(String expression) throws ReflectiveOperationException {
        return Class.forName(PACKAGE + "core.InlineExpressionParserFactory").getMethod("newInstance", String.class).invoke(null, expression);
    }
}
