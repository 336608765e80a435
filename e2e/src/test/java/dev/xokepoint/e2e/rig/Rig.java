package dev.xokepoint.e2e.rig;

import static org.awaitility.Awaitility.await;

import dev.xokepoint.audit.Audit;
import dev.xokepoint.cli.process.Child;
import dev.xokepoint.cli.up.Ports;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/// What a PDP needs, wired by hand so that a test can put something between the parts: PostgreSQL, OpenFGA and
/// the catalog as processes, and the audit service in this JVM. A test adds its own [PdpUnderTest]s.
public final class Rig implements AutoCloseable {
    private final Ground ground = new Ground();
    private final AdminApi admin;
    private final Service audit;
    private ProcessHandle catalog;

    public Rig() throws Exception {
        try (var ports = new Ports(Duration.ZERO)) {
            String listen = "127.0.0.1:" + ports.free();
            ground.set("ADMIN_LISTEN", listen);
            admin = new AdminApi(URI.create("http://" + listen), ground.adminToken());
            join(Role.CATALOG, "127.0.0.1:" + ports.free());
            join(Role.AUDIT, "127.0.0.1:" + ports.free());
        }
        ground.set("PDP_ADDRESS", inProcessAddress());
        Child started = startCatalog(ground.openFgaUrl());
        audit = Audit.start(settings(Role.AUDIT, Map.of()), InstantSource.system());
        awaitReady(started);
    }

    private void join(Role role, String address) {
        ground.set(role.listenSetting(), address);
        ground.set(role.addressSetting(), address);
    }

    public static String inProcessAddress() {
        return Grpc.IN_PROCESS + UUID.randomUUID();
    }

    /// What a token for this server must have as its audience.
    public static URI mcpUrl(String server) {
        return URI.create(Ground.PUBLIC_URL + "/mcp/" + server);
    }

    public Settings settings(Role role, Map<String, String> overrides) throws IOException {
        return new Settings(ground.environment(role, overrides));
    }

    /// Starts `xokepoint serve catalog`, which reaches OpenFGA at this URL, and does not wait for it.
    public Child startCatalog(String openFgaUrl) throws IOException {
        Child started = ground.serve(Role.CATALOG.word(), Role.CATALOG, Map.of("OPENFGA_URL", openFgaUrl));
        catalog = process(Role.CATALOG.word());
        return started;
    }

    public static void awaitReady(Child catalog) throws Exception {
        Ground.awaitReady(catalog, Role.CATALOG);
    }

    /// Sends SIGKILL and waits.
    public void killCatalog() {
        catalog.destroyForcibly();
        await().pollInterval(Duration.ofMillis(10)).until(() -> !catalog.isAlive());
    }

    /// `postgres`, `openfga` or `catalog`.
    public ProcessHandle process(String name) {
        return ground.process(name);
    }

    public Path data() {
        return ground.folder();
    }

    public String openFgaUrl() {
        return ground.openFgaUrl();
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
                .until(
                        () -> Trail.decisions(ground.folder()),
                        all -> all.keySet().containsAll(codes));
        return codes.stream()
                .map(code -> Objects.requireNonNull(trail.get(code)))
                .toList();
    }

    @Override
    public void close() throws IOException {
        audit.close();
        ground.close();
    }
}
