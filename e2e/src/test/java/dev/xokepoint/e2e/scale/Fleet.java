package dev.xokepoint.e2e.scale;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.cli.process.Child;
import dev.xokepoint.cli.serve.Operated;
import dev.xokepoint.cli.up.Ports;
import dev.xokepoint.e2e.harness.Authority;
import dev.xokepoint.e2e.harness.QuickStart;
import dev.xokepoint.e2e.rig.Ground;
import dev.xokepoint.kit.Role;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/// Instances of the four services, joined by mutual TLS. As pods do, each has an address of its own, and they find
/// each other by names whose addresses change.
final class Fleet implements AutoCloseable {
    private static final String NAMES = "dns:pdp.test,dns:catalog.test,dns:audit.test,ip:127.0.0.1";

    /// `url` is its gateway or admin API.
    record Member(Role role, String address, URI url, URI operations, Child child, ProcessHandle process) {}

    final Ground ground = new Ground();
    final Authority first = Authority.create(ground.folder(), "first", NAMES);
    final Authority second = Authority.create(ground.folder(), "second", NAMES);
    /// It trusts the second authority alone.
    final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(second.context())
            .build();

    private final Map<Role, Integer> ports = new EnumMap<>(Role.class);
    private final List<Member> members = new CopyOnWriteArrayList<>();
    private final List<Member> ever = new ArrayList<>();

    Fleet() throws Exception {
        try (var free = new Ports(Duration.ZERO)) {
            for (Role role : Role.values()) {
                ports.put(role, free.free());
                ground.set(role.addressSetting(), role.word() + ".test:" + port(role));
            }
        }
        ground.set("JAVA_OPTS", QuickStart.options() + " -Djdk.net.hosts.file=" + file("hosts"));
        ground.set(Operated.DRAIN_DELAY, "2");
        for (String name : List.of("TLS_CERT_FILE", "TLS_KEY_FILE", "TLS_CA_FILE")) {
            ground.set(name, file(name).toString());
        }
        use(first);
        publishNames();
    }

    private Path file(String name) {
        return ground.folder().resolve(name);
    }

    private void replace(String name, String text) throws IOException {
        Files.move(Files.writeString(file("draft"), text), file(name), ATOMIC_MOVE);
    }

    /// Running instances must notice by themselves.
    void use(Authority authority) throws IOException {
        replace("TLS_CA_FILE", Files.readString(authority.pem()));
        replace("TLS_KEY_FILE", Files.readString(authority.key()));
        replace("TLS_CERT_FILE", Files.readString(authority.certificate()));
    }

    private void publishNames() throws IOException {
        var hosts = new StringBuilder("127.0.0.1 localhost\n");
        members.forEach(each -> hosts.append(each.address() + " " + each.role().word() + ".test\n"));
        replace("hosts", hosts.toString());
    }

    int port(Role role) {
        return ports.get(role);
    }

    /// Starts one more of each service. Its name leads to it before it is ready.
    List<Member> addFour() throws Exception {
        List<Member> added = new ArrayList<>();
        for (Role role : Role.values()) {
            added.add(add(role));
        }
        publishNames();
        return added;
    }

    private Member add(Role role) throws IOException {
        String address = "127.0.8." + (ever.size() + 1);
        String name = role.word() + ever.size();
        String listen;
        String operations;
        try (var free = new Ports(Duration.ZERO)) {
            listen = "127.0.0.1:" + free.free();
            operations = "127.0.0.1:" + free.free();
        }
        Child child = ground.serve(
                name,
                role,
                Map.of(
                        role.listenSetting(),
                        address + ":" + port(role),
                        role.operationsSetting(),
                        operations,
                        role == Role.PEP ? "GATEWAY_LISTEN" : "ADMIN_LISTEN",
                        listen));
        var member = new Member(
                role,
                address,
                URI.create("https://" + listen),
                URI.create("https://" + operations),
                child,
                ground.process(name));
        members.add(member);
        ever.add(member);
        return member;
    }

    static void awaitReady(List<Member> started) throws Exception {
        for (Member member : started) {
            Ground.awaitReady(member.child(), member.role());
        }
    }

    void awaitGone(List<Member> stopped) throws IOException {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> stopped.stream().noneMatch(each -> each.process().isAlive()));
        members.removeAll(stopped);
        publishNames();
    }

    List<Member> members(Role role) {
        return members.stream().filter(each -> each.role() == role).toList();
    }

    HttpResponse<String> get(URI root, String path) throws IOException, InterruptedException {
        return http.send(
                HttpRequest.newBuilder(root.resolve(path))
                        .header("Authorization", "Bearer " + ground.adminToken())
                        .timeout(Duration.ofSeconds(30))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    String logs() throws IOException {
        var text = new StringBuilder();
        for (Member member : ever) {
            text.append("--- " + member.role().word() + " at " + member.address() + "\n");
            text.append(member.child().output());
        }
        return text.toString();
    }

    @Override
    public void close() throws IOException {
        http.shutdownNow();
        ground.close();
    }
}
