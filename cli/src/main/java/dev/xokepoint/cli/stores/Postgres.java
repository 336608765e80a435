package dev.xokepoint.cli.stores;

import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.security.auth.module.UnixSystem;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.process.Program;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.kit.StartException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.postgresql.ds.PGSimpleDataSource;
import org.tukaani.xz.XZInputStream;

/// The PostgreSQL of `up`. Each of its databases has a user of the same name, who can reach no other.
public final class Postgres {
    public static final String NAME = "postgres";
    public static final String XOKEPOINT = "xokepoint";

    /// Names the unpacked binaries in the cache, so it changes with `postgres.version` in the pom.
    private static final String VERSION = "18.6.0";

    private static final String PID_FILE = NAME + "/postmaster.pid";
    private static final int PORT_LINE = 3;
    private static final int STATUS_LINE = 7;

    private final DataFolder data;
    private final Supervisor supervisor;
    private final int port;

    public Postgres(DataFolder data, Supervisor supervisor, int port) {
        this.data = data;
        this.supervisor = supervisor;
        this.port = port;
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    public String jdbcUrl(String database) {
        return jdbcUrl(port, database);
    }

    static String jdbcUrl(int port, String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?sslmode=disable";
    }

    public String password(String user) throws IOException {
        return data.secret(passwordFile(user));
    }

    static String passwordFile(String user) {
        return "secrets/" + user + "-password";
    }

    /// Returns once both databases take connections.
    public Program start(Path cache) throws Exception {
        Path home = Cache.shared(cache.resolve(NAME + "-" + VERSION + "-" + Platform.arch()), Postgres::unpack);
        Path cluster = Cache.once(data.resolve(NAME), draft -> initialize(home, draft));
        endPredecessor();
        Program server = program(
                home,
                NAME,
                "-D",
                cluster.toString(),
                "--port=" + port,
                "--listen_addresses=127.0.0.1",
                "--unix_socket_directories=",
                "--fsync=on",
                "--synchronous_commit=on",
                // Until its table is analyzed, OpenFGA's Writes use the wrong index, and a bulk change takes quadratic
                // time.
                "--autovacuum_naptime=5s",
                // A failed statement may hold a password or a record.
                "--log_min_error_statement=panic",
                "--log_error_verbosity=terse");
        supervisor.start(server).await(() -> portOfReady(data.resolve("")).isPresent());
        createDatabases();
        return server;
    }

    private static void unpack(Path folder) throws IOException {
        String system = Platform.os() + "-" + (Platform.arch().equals("arm64") ? "arm_64" : "x86_64");
        InputStream archive = Postgres.class.getResourceAsStream("/postgres-" + system + ".txz");
        if (archive == null) {
            throw new StartException("This build holds no PostgreSQL for " + system + ": build it on this machine.");
        }
        Cache.untar(new XZInputStream(new BufferedInputStream(archive)), folder);
    }

    private void initialize(Path home, Path cluster) throws IOException {
        password(NAME);
        supervisor.run(program(
                home,
                "initdb",
                "--pgdata=" + cluster,
                "--username=" + NAME,
                "--pwfile=" + data.resolve(passwordFile(NAME)),
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale"));
    }

    private static Program program(Path home, String tool, String... arguments) {
        var command = new ArrayList<String>();
        if (new UnixSystem().getUid() == 0) {
            // PostgreSQL refuses to run as root. In a user namespace it has no privileges, and still owns its files.
            command.addAll(List.of("unshare", "--user"));
        }
        command.add(home.resolve("bin").resolve(tool).toString());
        command.addAll(List.of(arguments));
        return new Program(tool, command, Map.of("LC_ALL", "C"), "INT");
    }

    /// After a kill -9, the last server may still be stopping. After a reboot, its id may be a stranger's.
    private void endPredecessor() throws IOException {
        Optional<ProcessHandle> last =
                pidFileLine(data.resolve(""), 0).map(Longs::tryParse).flatMap(ProcessHandle::of);
        for (int tenths = 0; last.filter(this::servesThisFolder).isPresent(); tenths++) {
            if (tenths == 30) {
                last.get().destroyForcibly();
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
        }
        Files.deleteIfExists(data.resolve(PID_FILE));
    }

    private boolean servesThisFolder(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("postgres -D " + data.resolve(NAME) + " ");
    }

    /// Empty unless the data folder's server says that it takes connections.
    static Optional<Integer> portOfReady(Path folder) {
        return pidFileLine(folder, STATUS_LINE)
                .filter("ready"::equals)
                .flatMap(_ -> pidFileLine(folder, PORT_LINE))
                .map(Integer::valueOf);
    }

    private static Optional<String> pidFileLine(Path folder, int index) {
        try (Stream<String> lines = Files.lines(folder.resolve(PID_FILE))) {
            return lines.skip(index).findFirst().map(String::strip);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /// Any step may have been the last before a crash, so each can be repeated.
    private void createDatabases() throws IOException, SQLException {
        String done = NAME + "/xokepoint-databases";
        if (data.read(done).isPresent()) {
            return;
        }
        var source = new PGSimpleDataSource();
        source.setUrl(jdbcUrl(NAME));
        try (var connection = source.getConnection(NAME, password(NAME));
                var sql = connection.createStatement()) {
            for (String name : List.of(XOKEPOINT, OpenFga.NAME)) {
                if (!sql.executeQuery("SELECT FROM pg_database WHERE datname = '" + name + "'")
                        .next()) {
                    sql.execute("DROP ROLE IF EXISTS " + name);
                    sql.execute("CREATE ROLE " + name + " LOGIN PASSWORD " + sql.enquoteLiteral(password(name)));
                    sql.execute("CREATE DATABASE " + name + " OWNER " + name);
                }
                sql.execute("REVOKE ALL ON DATABASE " + name + " FROM PUBLIC");
            }
        }
        data.write(done, XOKEPOINT + " " + OpenFga.NAME);
    }
}
