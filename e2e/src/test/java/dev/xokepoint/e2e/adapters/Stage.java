package dev.xokepoint.e2e.adapters;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.clients.Toolchain;
import dev.xokepoint.e2e.envoy.EnvoyProcess;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/// An instance with an outside gateway named `edge`, and two servers that both have the tools `act`, `git_log` and
/// `wipe`. The agent `bot` may call the first two, `act` only while `n` is below 2^53 + 1, and `n` = 0 cannot be
/// decided. The agent `trial` is report-only and has no grant.
final class Stage implements AutoCloseable {
    static final String ALLOWED = "{\"n\":9007199254740992}";

    /// As a double it equals the allowed number.
    static final String DENIED = "{\"n\":9007199254740993}";

    static final String UNDECIDED = "{\"n\":0}";

    /// The headers of each call that ran.
    final List<HttpHeaders> received = new CopyOnWriteArrayList<>();

    final CountingServer server = new CountingServer(
            tool("act", """
                    {"type":"object","properties":{"n":{"type":"integer"},
                     "city":{"type":"string","x-mcp-header":"City"}},"required":["n"]},"description":"Reviewed\""""),
            tool("git_log", "{\"type\":\"object\"},\"outputSchema\":{\"type\":\"array\"}"),
            tool("wipe", "{\"type\":\"object\"}"));

    final Site site = new Site();
    final Instance instance = Instance.builder().start();
    final Admin admin = new Admin(instance);
    final String credential;

    private final Map<String, String> tokens = new HashMap<>();
    private final List<EnvoyProcess> envoys = new ArrayList<>();

    Stage() throws Exception {
        admin.apply("""
                apiVersion: xokepoint/v1
                connections:
                  - {name: corp, issuer: "%2$s", jwksUri: "%2$s/keys", audiences: ["api://all"], claims: {agent: azp}}
                servers: [{name: github, url: "%1$s"}, {name: git, url: "%1$s"}]
                agents:
                  - name: bot
                    clients: {corp: bot}
                    delegations: [{subject: local/ann}, {subject: corp/ann}]
                    grants:
                      - server: github
                        tools: [act]
                        conditions: [{name: small, require: "args.n / args.n == 1 && args.n < 9007199254740993"}]
                      - {server: github, tools: [git_log]}
                      - {server: git, tools: [git_log]}
                  - {name: trial, mode: report-only, delegations: [{subject: local/ann}]}
                """.formatted(server.url(), site.url()));
        admin.run("review", "github", "--approve-all");
        admin.run("review", "git", "--approve-all");
        credential = admin.run("gateway", "add", "edge");
    }

    private CountingServer.Tool tool(String name, String schemaAndMore) {
        return new CountingServer.Tool(name, schemaAndMore, run -> {
            received.add(run.headers().copy());
            run.text("done");
        });
    }

    /// For the server `github` alone. The agent `nobody` gets a text that is no token.
    String token(String agent) {
        return agent.equals("nobody")
                ? "no-token"
                : tokens.computeIfAbsent(
                        agent, _ -> admin.caller("ann", agent, "github").token());
    }

    /// Of `bot`, for every server.
    String wideToken() throws Exception {
        return site.caller(URI.create("api://all"), "ann", "bot", Map.of()).token();
    }

    /// A record's gateway, verdict and reason, such as `edge DENY no_grant`.
    String record(String referenceCode) {
        return summary(admin.explain(referenceCode));
    }

    static String summary(JsonNode record) {
        return String.join(
                        " ",
                        record.path("gateway").asString(""),
                        record.get("verdict").asString(),
                        record.path("reason").asString(""))
                .strip();
    }

    List<JsonNode> recordsOf(String traceId) {
        return instance.cli("audit", "search", "--trace", traceId, "--json").jsonLines();
    }

    /// Starts Envoy with the example's configuration, and gives the server's URL there.
    URI envoy(String serverName, int serverPort, String gatewayCredential) throws IOException, InterruptedException {
        Toolchain.require(new ProcessBuilder("python3", "-c", "import sys, ensurepip; assert sys.platform == 'linux'"));
        Path install = Launcher.root().resolve("e2e/install-envoy.sh");
        String configuration = example("envoy.yaml")
                .replace("github", serverName)
                .replace("SERVER_PORT", Integer.toString(serverPort))
                .replace("PDP_PORT", portOf("//" + instance.runtime().pdpAddress()))
                .replace("XOKEPOINT_PORT", portOf(instance.runtime().gatewayUrl()))
                .replace("GATEWAY_CREDENTIAL", gatewayCredential);
        var envoy = EnvoyProcess.start(
                Path.of(Output.of(new ProcessBuilder(install.toString())).ok()),
                Files.createTempDirectory(instance.data().getParent(), "envoy-"),
                port -> configuration.replace("ENVOY_PORT", Integer.toString(port)));
        envoys.add(envoy);
        return URI.create("http://127.0.0.1:" + envoy.port() + "/mcp/" + serverName);
    }

    Caller through(URI url, String agent) {
        return new Caller(url, token(agent));
    }

    static String example(String name) throws IOException {
        return Files.readString(Launcher.root().resolve("examples/gateways/" + name));
    }

    private static String portOf(String url) {
        return Integer.toString(URI.create(url).getPort());
    }

    @Override
    public void close() {
        envoys.forEach(EnvoyProcess::close);
        instance.close();
        site.close();
        server.close();
    }
}
