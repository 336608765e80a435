package dev.xokepoint.e2e.gateways;

import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.rig.Bearer;
import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.pdp.Pdp;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// A [Rig] with a PDP, at which `token` may call `git/push`.
final class Office implements AutoCloseable {
    static final int MAX_REQUEST_BYTES = 100_000;

    private static final String SCHEMA = """
            {"type":"object","properties":{"repo":{"type":"string"},"more":{}}}""";

    final Rig rig = new Rig();
    final String token;

    private final Site site = new Site();
    private final CountingServer server = new CountingServer(new CountingServer.Tool("push", SCHEMA, _ -> {}));
    private final List<Bearer> channels = new ArrayList<>();
    private final Service pdp;

    Office() throws Exception {
        rig.admin().apply("""
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}]
                servers: [{name: git, url: "%2$s"}]
                agents:
                  - {name: bot, clients: {corp: bot}, delegations: [{subject: corp/ann}], grants: [{server: git, tools: [push]}]}
                """.formatted(site.url(), server.url()));
        rig.admin().post("servers/git/review", Map.of("approveAll", true));
        token = site.caller(Rig.mcpUrl("git"), "ann", "bot", Map.of()).token();
        pdp = Pdp.start(
                rig.settings(
                        Role.PDP,
                        Map.of(
                                Role.PDP.listenSetting(),
                                setting(Role.PDP, Role.PDP.addressSetting()),
                                "MAX_REQUEST_BYTES",
                                Integer.toString(MAX_REQUEST_BYTES))),
                InstantSource.system());
        pdp.ready().toCompletableFuture().get(30, TimeUnit.SECONDS);
    }

    private String setting(Role role, String name) throws IOException {
        return rig.settings(role, Map.of()).require(name);
    }

    String credentialOf(Role role) throws IOException {
        return setting(role, "CREDENTIAL");
    }

    /// Gives its credential.
    String addGateway(String name) {
        return rig.admin()
                .post("gateways", Map.of("name", name))
                .get("credential")
                .asString();
    }

    Bearer connect(Role service, String credential) throws IOException {
        channels.add(Bearer.to(setting(service, service.addressSetting()), credential));
        return channels.getLast();
    }

    @Override
    public void close() throws IOException {
        channels.forEach(Bearer::close);
        pdp.close();
        rig.close();
        site.close();
        server.close();
    }
}
