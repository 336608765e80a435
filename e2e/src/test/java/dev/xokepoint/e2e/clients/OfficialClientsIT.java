package dev.xokepoint.e2e.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/// Each official client, through one gateway, to each official server.
class OfficialClientsIT {
    private static final List<String> GRANTED = List.of("echo", "trigger-long-running-operation");
    private static final String EVERYTHING = "node_modules/@modelcontextprotocol/server-everything/dist/index.js";

    enum Client {
        TYPESCRIPT_1("2025-11-25"),
        TYPESCRIPT_2("2025-11-25"),
        TYPESCRIPT_2_AUTO("2026-07-28"),
        PYTHON("2026-07-28"),
        GO("2026-07-28"),
        JAVA("2025-11-25");

        final String version;

        Client(String version) {
            this.version = version;
        }
    }

    enum Server {
        EVERYTHING_HTTP,
        EVERYTHING_SSE,
        PYTHON
    }

    private record Served(String name, Listener listener, Caller agent) {}

    private static final Map<Server, Served> SERVED = new EnumMap<>(Server.class);
    private static Instance instance;
    private static Admin admin;

    @BeforeAll
    static void start() {
        instance = Instance.builder().start();
        admin = new Admin(instance);
        admin.run("agent", "add", "bot");
        admin.run("delegate", "--agent", "bot", "--subject", "local/ann");
    }

    @AfterAll
    static void stop() throws IOException {
        instance.close();
        for (Served served : SERVED.values()) {
            served.listener().close();
        }
    }

    static Stream<Arguments> pairs() {
        return Stream.of(Server.values())
                .flatMap(server -> Stream.of(Client.values()).map(client -> Arguments.of(client, server)));
    }

    @ParameterizedTest(name = "{0} to {1}")
    @MethodSource("pairs")
    void listsCallsHearsProgressAndIsDenied(Client client, Server server) throws IOException {
        Served served = serve(server);
        int earlier = served.listener().printed("ran ").size();

        JsonNode seen = exercise(client, served.agent());

        assertThat(seen.get("server").asString()).isEqualTo(served.name());
        assertThat(seen.get("version").asString()).isEqualTo(client.version);
        assertThat(seen.get("tools").valueStream().map(JsonNode::asString)).isEqualTo(GRANTED);
        assertThat(seen.at("/echo/content/0/text").asString()).isEqualTo("Echo: héllo 🌍");
        assertThat(seen.at("/long/content/0/text").asString()).contains("completed");
        // Some clients drop an event that arrives together with the result.
        assertThat(seen.get("progress").valueStream().map(JsonNode::asInt)).isIn(List.of(1, 2), List.of(1, 2, 3));
        assertThat(seen.get("denied").asInt()).isEqualTo(-31403);
        if (server == Server.PYTHON) {
            assertThat(served.listener().printed("ran ").stream().skip(earlier)).isEqualTo(GRANTED);
        }
    }

    private static JsonNode exercise(Client client, Caller agent) {
        return switch (client) {
            case TYPESCRIPT_1 -> run(Toolchain.NODE.command("node", "target/client-1.js"), agent);
            case TYPESCRIPT_2 -> run(Toolchain.NODE.command("node", "target/client-2.js", "legacy"), agent);
            case TYPESCRIPT_2_AUTO -> run(Toolchain.NODE.command("node", "target/client-2.js", "auto"), agent);
            case PYTHON -> run(Toolchain.PYTHON.command("target/bin/python", "client.py"), agent);
            case GO -> run(Toolchain.GO.command("target/client"), agent);
            case JAVA -> JavaClient.exercise(agent);
        };
    }

    private static JsonNode run(ProcessBuilder client, Caller agent) {
        client.environment().putAll(Map.of("MCP_URL", agent.url().toString(), "MCP_TOKEN", agent.token()));
        return Output.of(client).json();
    }

    /// On first use, so that a missing toolchain skips only the rows that need it.
    private static Served serve(Server server) throws IOException {
        if (!SERVED.containsKey(server)) {
            Listener listener = switch (server) {
                case EVERYTHING_HTTP -> Listener.node(EVERYTHING, "streamableHttp");
                case EVERYTHING_SSE -> Listener.node(EVERYTHING, "sse");
                case PYTHON -> Listener.start(Toolchain.PYTHON.command("target/bin/python", "server.py"));
            };
            String name = server.name().toLowerCase(Locale.ROOT).replace('_', '-');
            admin.run("server", "add", name, listener.origin() + (server == Server.EVERYTHING_SSE ? "/sse" : "/mcp"));
            admin.run("review", name, "--approve-all");
            GRANTED.forEach(tool -> admin.run("grant", "--agent", "bot", "--server", name, "--tool", tool));
            SERVED.put(server, new Served(name, listener, admin.caller("ann", "bot", name)));
        }
        return SERVED.get(server);
    }
}
