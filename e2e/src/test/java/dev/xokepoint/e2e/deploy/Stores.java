package dev.xokepoint.e2e.deploy;

import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.cli.stores.OpenFgaBinary;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.cli.up.Ports;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/// Compose's PostgreSQL and OpenFGA, which the chart takes as its external ones.
///
/// OpenFGA runs as rendered, but finds PostgreSQL as `localhost`, since Go reads no hosts file of ours. PostgreSQL is
/// that of `up`, with Compose's passwords, certificate and options.
final class Stores implements AutoCloseable {
    /// A second empty database.
    static final String SPARE = "spare";

    private final DataFolder data;
    private final Supervisor supervisor;
    private final int port;
    private final Network network;

    Stores(Path folder) throws IOException {
        data = DataFolder.lock(folder);
        supervisor = new Supervisor(data.resolve("logs"), System.err::println);
        try (var ports = new Ports(Duration.ZERO)) {
            port = ports.free();
        }
        network = new Network(folder.resolve("network"), Map.of("postgres:5432", "localhost:" + port));
    }

    void start(Compose compose) throws Exception {
        var terminal = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        var invocation = new Invocation(System.getenv(), terminal, terminal, () -> null) {};
        startPostgres(compose.container("postgres"), invocation.cacheFolder());
        Path binary = new OpenFgaBinary(invocation, supervisor).find();
        network.run(network.program(compose.container("openfga-migrate"), binary));
        network.start(network.program(compose.container("openfga"), binary));
        network.await(
                "openfga",
                List.of("--cacert", compose.secret("tls/ca.pem").toString(), "https://localhost:8080/healthz"));
    }

    private void startPostgres(Container container, Path cache) throws Exception {
        data.write("secrets/xokepoint-password", container.environment().get("DATABASE_PASSWORD"));
        data.write("secrets/openfga-password", container.environment().get("OPENFGA_DATABASE_PASSWORD"));
        var postgres = new Postgres(data, supervisor, port);
        postgres.start(cache);
        Path key = Files.copy(container.mounts().get("/run/secrets/postgres.key"), data.resolve("postgres.key"));
        Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
        try (var connection = DriverManager.getConnection(
                        postgres.jdbcUrl(Postgres.NAME), Postgres.NAME, postgres.password(Postgres.NAME));
                var sql = connection.createStatement()) {
            for (String option : container.arguments().stream().skip(1).toList()) {
                String setting = container.mounted(option.replace("/tmp/postgres.key", key.toString()));
                sql.execute(setting.replaceFirst("--(\\w+)=(.*)", "ALTER SYSTEM SET $1 = '$2'"));
            }
            sql.execute("SELECT pg_reload_conf()");
            sql.execute("CREATE DATABASE " + SPARE + " OWNER " + Postgres.XOKEPOINT);
        }
    }

    /// A network in which `postgres` and `openfga` are these stores, and `collector` is at this URL.
    Network join(Path folder, String collector) throws IOException {
        var joined =
                new Network(folder, Map.of("postgres:5432", "postgres:" + port, "http://collector:4318", collector));
        joined.name("postgres", "127.0.0.1");
        joined.name("openfga", network.address("openfga"));
        return joined;
    }

    @Override
    public void close() throws IOException {
        network.close();
        supervisor.stop(List.of());
        data.close();
    }
}
