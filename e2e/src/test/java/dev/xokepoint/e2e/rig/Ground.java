package dev.xokepoint.e2e.rig;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.process.Child;
import dev.xokepoint.cli.process.Program;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.cli.serve.Operated;
import dev.xokepoint.cli.serve.ServeCommand;
import dev.xokepoint.cli.stores.OpenFga;
import dev.xokepoint.cli.stores.OpenFgaBinary;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.cli.up.Ports;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.QuickStart;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// PostgreSQL and OpenFGA, and the secrets of an installation, on which a test starts services itself.
public final class Ground implements AutoCloseable {
    /// It only names tokens' audiences.
    public static final String PUBLIC_URL = "https://gateway.invalid";

    private final Path folder = Files.createTempDirectory("xokepoint-");
    private final DataFolder data = DataFolder.lock(folder);
    private final Supervisor supervisor = new Supervisor(data.resolve("logs"), System.err::println);
    private final String adminToken = Credentials.generate();
    private final Map<String, String> common = new HashMap<>();
    private final OpenFga openFga;

    public Ground() throws Exception {
        Postgres postgres;
        try (var ports = new Ports(Duration.ZERO)) {
            postgres = new Postgres(data, supervisor, ports.free());
            openFga = new OpenFga(data, supervisor, ports.free(), ports.free());
        }
        for (Role role : Role.values()) {
            common.put(role.digestSetting(), Credentials.digest(credential(role)));
        }
        List.of("MASTER_KEY", "DIGEST_KEY", "AUDIT_KEY").forEach(key -> common.put(key, Credentials.generate()));
        common.putAll(Map.of(
                "PUBLIC_URL", PUBLIC_URL,
                "ADMIN_TOKEN_SHA256", Credentials.digest(adminToken),
                "METRICS_TOKEN_SHA256", Credentials.digest(adminToken),
                "DATABASE_URL", postgres.jdbcUrl(Postgres.XOKEPOINT),
                "DATABASE_USER", Postgres.XOKEPOINT,
                "DATABASE_PASSWORD", postgres.password(Postgres.XOKEPOINT),
                "OPENFGA_URL", openFga.url(),
                "OPENFGA_ADDRESS", openFga.address(),
                "OPENFGA_KEY", openFga.key()));
        common.put(Operated.DRAIN_DELAY, "0");
        common.put("JAVA_OPTS", QuickStart.options());
        var terminal = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        var invocation = new Invocation(System.getenv(), terminal, terminal, () -> null) {};
        postgres.start(invocation.cacheFolder());
        openFga.start(new OpenFgaBinary(invocation, supervisor).find(), postgres);
    }

    private String credential(Role role) throws IOException {
        return data.secret("secrets/" + role.word());
    }

    /// A setting for every service that is started from now on.
    public void set(String name, String value) {
        common.put(name, value);
    }

    public Map<String, String> environment(Role role, Map<String, String> overrides) throws IOException {
        Map<String, String> environment = new HashMap<>();
        for (var settings : List.of(common, Map.of("CREDENTIAL", credential(role)), overrides)) {
            settings.forEach((name, value) -> environment.put(Settings.PREFIX + name, value));
        }
        return environment;
    }

    /// Starts `xokepoint serve`, and does not wait for it.
    public Child serve(String name, Role role, Map<String, String> overrides) throws IOException {
        ProcessBuilder serve = Launcher.command(List.of("serve", role.word()));
        serve.environment().putAll(environment(role, overrides));
        return supervisor.start(new Program(name, serve.command(), serve.environment(), "KILL"));
    }

    public static void awaitReady(Child service, Role role) throws Exception {
        long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
        service.await(() -> {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("The " + role.word() + " did not get ready.\n" + service.output());
            }
            return service.output().contains(ServeCommand.readyLine(role));
        });
    }

    public ProcessHandle process(String name) {
        return ProcessHandle.of(supervisor.pids().get(name)).orElseThrow();
    }

    public Path folder() {
        return folder;
    }

    /// It is also the token for metrics.
    public String adminToken() {
        return adminToken;
    }

    public String openFgaUrl() {
        return openFga.url();
    }

    @Override
    public void close() throws IOException {
        supervisor.beginStopping();
        supervisor.stop(supervisor.pids().keySet().stream()
                .filter(name -> !name.equals(Postgres.NAME))
                .toList());
        data.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
