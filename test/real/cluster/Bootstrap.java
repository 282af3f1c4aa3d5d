package org.apache.shardingsphere.proxy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.yaml.YamlShardingSphereDataSourceFactory;

/**
 * Stands in for the proxy's main class, on a release of which Maven has only the kernel. It boots the kernel from the
 * proxy's files, then takes one statement a line and answers "ok" or the error.
 */
public final class Bootstrap {
    public static void main(String[] args) throws Exception {
        Path conf = Path.of(args[1]);
        Matcher mode = Pattern.compile("(?m)^mode:\n( .*\n)+").matcher(Files.readString(conf.resolve("server.yaml")));
        mode.find();
        String database = Files.readString(conf.resolve("config-shop.yaml"))
                .replaceAll("(?m)^( +)url:", "$1dataSourceClassName: com.zaxxer.hikari.HikariDataSource\n$1url:");
        byte[] yaml = (mode.group() + database).getBytes(StandardCharsets.UTF_8);
        DataSource kernel = YamlShardingSphereDataSourceFactory.createDataSource(yaml);
        try (ServerSocket server = new ServerSocket(Integer.parseInt(args[0]))) {
            while (true) {
                Socket client = server.accept();
                new Thread(() -> serve(kernel, client)).start();
            }
        }
    }

    private static void serve(DataSource kernel, Socket client) {
        try (client; Connection connection = kernel.getConnection()) {
            BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream()));
            PrintWriter out = new PrintWriter(client.getOutputStream(), true);
            for (String sql = in.readLine(); sql != null; sql = in.readLine()) {
                out.println(run(connection, sql));
            }
        } catch (IOException | SQLException failure) {
            System.out.println("A client went away: " + failure);
        }
    }

    private static String run(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            if (sql.equals("BEGIN")) {
                connection.setAutoCommit(false);
            } else if (sql.equals("COMMIT")) {
                connection.commit();
                connection.setAutoCommit(true);
            } else {
                statement.execute(sql);
            }
            return "ok";
        } catch (SQLException | RuntimeException failure) {
            return failure.toString().replace('\n', ' ');
        }
    }
}
