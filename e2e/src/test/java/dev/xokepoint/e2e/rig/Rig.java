package dev.xokepoint.e2e.rig;

import static org.awaitility.Awaitility.await;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.xokepoint.audit.Audit;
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
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/// What a PDP needs, wired by hand so that a test can put something between the parts: PostgreSQL, OpenFGA and
/// the catalog as processes, and the audit service in this JVM. A test adds its own [PdpUnderTest]s.
public final class Rig implements AutoCloseable {
    /// It only names tokens' audiences, as there is no gateway.
    private static final String PUBLIC_URL = "https://gateway.invalid";

    private final Path folder = Files.createTempDirectory("xokepoint-");
    private final DataFolder data = DataFolder.lock(folder);
    private final Supervisor supervisor = new Supervisor(data.resolve("logs"), System.err::println);
    private final Map<String, String> common = new HashMap<>();
    private final OpenFga openFga;
    private final AdminApi admin;
    private final Service audit;
    private ProcessHandle catalog;

    public Rig() throws Exception {
        Postgres postgres;
        try (var ports = new Ports(Duration.ZERO)) {
            postgres = new Postgres(data, supervisor, ports.free());
            openFga = new OpenFga(data, supervisor, ports.free(), ports.free());
            common.put("ADMIN_LISTEN", "127.0.0.1:" + ports.free());
            join(Role.CATALOG, "127.0.0.1:" + ports.free());
            join(Role.AUDIT, "127.0.0.1:" + ports.free());
        }
        for (Role role : Role.values()) {
            common.put(role.digestSetting(), Credentials.digest(credential(role)));
        }
        common.put(Operated.DRAIN_DELAY, "0");
        String adminToken = Credentials.generate();
        admin = new AdminApi(URI.create("http://" + common.get("ADMIN_LISTEN")), adminToken);
        List.of("MASTER_KEY", "DIGEST_KEY", "AUDIT_KEY").forEach(key -> common.put(key, Credentials.generate()));
        common.putAll(Map.of(
                "PUBLIC_URL", PUBLIC_URL,
                "ADMIN_TOKEN_SHA256", Credentials.digest(adminToken),
                "DATABASE_URL", postgres.jdbcUrl(Postgres.XOKEPOINT),
                "DATABASE_USER", Postgres.XOKEPOINT,
                "DATABASE_PASSWORD", postgres.password(Postgres.XOKEPOINT),
                "OPENFGA_ADDRESS", openFga.address(),
                "OPENFGA_KEY", openFga.key(),
                "PDP_ADDRESS", inProcessAddress()));
        var terminal = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        var invocation = new Invocation(System.getenv(), terminal, terminal, () -> null) {};
        postgres.start(invocation.cacheFolder());
        openFga.start(new OpenFgaBinary(invocation, supervisor).find(), postgres);
        Child started = startCatalog(openFga.url());
        audit = Audit.start(settings(Role.AUDIT, Map.of()), InstantSource.system());
        awaitReady(started);
    }

    private void join(Role role, String address) {
        common.put(role.listenSetting(), address);
        common.put(role.addressSetting(), address);
    }

    private String credential(Role role) throws IOException {
        return data.secret("secrets/" + role.word());
    }

    public static String inProcessAddress() {
        return Grpc.IN_PROCESS + UUID.randomUUID();
    }

    /// What a token for this server must have as its audience.
    public static URI mcpUrl(String server) {
        return URI.create(PUBLIC_URL + "/mcp/" + server);
    }

    public Settings settings(Role role, Map<String, String> overrides) throws IOException {
        return new Settings(environment(role, overrides));
    }

    private Map<String, String> environment(Role role, Map<String, String> overrides) throws IOException {
        Map<String, String> environment = new HashMap<>();
        for (var settings : List.of(common, Map.of("CREDENTIAL", credential(role)), overrides)) {
            settings.forEach((name, value) -> environment.put(Settings.PREFIX + name, value));
        }
        return environment;
    }

    /// Starts `xokepoint serve catalog`, which reaches OpenFGA at this URL, and does not wait for it.
    public Child startCatalog(String openFgaUrl) throws IOException {
        ProcessBuilder serve = Launcher.command(List.of("serve", Role.CATALOG.word()));
        serve.environment()
                .putAll(environment(
                        Role.CATALOG, Map.of("OPENFGA_URL", openFgaUrl, "JAVA_OPTS", QuickStart.options())));
        Child started =
                supervisor.start(new Program(Role.CATALOG.word(), serve.command(), serve.environment(), "TERM"));
        catalog = process(Role.CATALOG.word());
        return started;
    }

    public static void awaitReady(Child catalog) throws Exception {
        long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        catalog.await(() -> {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("The catalog did not get ready.\n" + catalog.output());
            }
            return catalog.output().contains(ServeCommand.readyLine(Role.CATALOG));
        });
    }

    /// Sends SIGKILL and waits.
    public void killCatalog() {
        catalog.destroyForcibly();
        await().pollInterval(Duration.ofMillis(10)).until(() -> !catalog.isAlive());
    }

    /// `postgres`, `openfga` or `catalog`.
    public ProcessHandle process(String name) {
        return ProcessHandle.of(Objects.requireNonNull(supervisor.pids().get(name)))
                .orElseThrow();
    }

    public Path data() {
        return folder;
    }

    public String openFgaUrl() {
        return openFga.url();
    }

    public AdminApi admin() {
        return admin;
    }

    /// The record of each answer. It waits for those that are reported only after the answer.
    public List<Decision> records(List<DecideResponse> answers) {
        List<String> codes =
                answers.stream().map(DecideResponse::getReferenceCode).toList();
        Map<String, Decision> trail = await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(30))
                .until(() -> Trail.decisions(folder), all -> all.keySet().containsAll(codes));
        return codes.stream()
                .map(code -> Objects.requireNonNull(trail.get(code)))
                .toList();
    }

    @Override
    public void close() throws IOException {
        audit.close();
        supervisor.beginStopping();
        supervisor.stop(List.of(Role.CATALOG.word(), OpenFga.NAME, Postgres.NAME));
        data.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
