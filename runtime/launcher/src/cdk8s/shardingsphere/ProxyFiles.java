package cdk8s.shardingsphere;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** The proxy's conf folder, with its secrets filled in. */
final class ProxyFiles {
    private final Path folder;

    private final Path globalFile;

    private final String globalText;

    private final Node registryProps;

    ProxyFiles(final Path folder) throws IOException {
        this.folder = folder;
        Path global = folder.resolve("global.yaml");
        globalFile = Files.exists(global) ? global : folder.resolve("server.yaml");
        globalText = new String(Files.readAllBytes(globalFile), StandardCharsets.UTF_8);
        Node root = new Yaml().compose(new StringReader(globalText));
        registryProps = child(child(child(root, "mode"), "repository"), "props");
    }

    String servers() {
        return required("server-lists").getValue();
    }

    String namespace() {
        return required("namespace").getValue();
    }

    /** The digest, or an empty text where there is none. */
    String digest() {
        Node digest = child(registryProps, "digest");
        return digest == null ? "" : ((ScalarNode) digest).getValue();
    }

    /** What tells one config from another: the release, and each YAML file with its secrets. */
    String hash(final String release) throws IOException, NoSuchAlgorithmException {
        MessageDigest hash = MessageDigest.getInstance("SHA-256");
        hash.update(release.getBytes(StandardCharsets.UTF_8));
        File[] files = folder.toFile().listFiles((parent, name) -> name.endsWith(".yaml"));
        Arrays.sort(files);
        for (File file : files) {
            hash.update(("\0" + file.getName() + "\0").getBytes(StandardCharsets.UTF_8));
            hash.update(Files.readAllBytes(file.toPath()));
        }
        return String.format("%064x", new BigInteger(1, hash.digest()));
    }

    /** Replaces the namespace in the text, and so leaves every other value exactly as it was written. */
    void setNamespace(final String namespace) throws IOException {
        ScalarNode old = required("namespace");
        String[] lines = globalText.split("\n", -1);
        int number = old.getStartMark().getLine();
        String line = lines[number];
        lines[number] = line.substring(0, old.getStartMark().getColumn()) + quoted(namespace)
                + line.substring(old.getEndMark().getColumn());
        Files.write(globalFile, String.join("\n", lines).getBytes(StandardCharsets.UTF_8));
    }

    /** In ASCII alone, since early releases read their files in the platform's encoding. */
    private static String quoted(final String text) {
        StringBuilder result = new StringBuilder("\"");
        for (char each : text.toCharArray()) {
            boolean plain = each <= '~' && each != '"' && each != '\\';
            result.append(plain ? String.valueOf(each) : String.format("\\u%04x", (int) each));
        }
        return result.append('"').toString();
    }

    private ScalarNode required(final String key) {
        Node value = child(registryProps, key);
        if (value instanceof ScalarNode) {
            return (ScalarNode) value;
        }
        throw Launcher.stop(globalFile + " has no mode.repository.props." + key + ", which ConfigOwner.GIT needs.");
    }

    private static Node child(final Node parent, final String key) {
        if (parent instanceof MappingNode) {
            for (NodeTuple entry : ((MappingNode) parent).getValue()) {
                if (key.equals(((ScalarNode) entry.getKeyNode()).getValue())) {
                    return entry.getValueNode();
                }
            }
        }
        return null;
    }
}
