package dev.xokepoint.e2e.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.protocol.VersionedServer.Request;
import dev.xokepoint.e2e.protocol.VersionedServer.Style;
import dev.xokepoint.json.Json;
import dev.xokepoint.mcp.wire.Version;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/// Every version of agent against every version and transport of server.
class MatrixIT {
    private static final List<VersionedServer> servers = new ArrayList<>();

    private static Instance instance;
    private static Admin admin;

    @BeforeAll
    static void start() throws IOException {
        for (Version version : Version.values()) {
            for (Style style : version.isModern() ? List.of(Style.JSON, Style.SSE) : List.of(Style.values())) {
                servers.add(new VersionedServer(version, style));
            }
        }
        instance = Instance.builder().start();
        admin = new Admin(instance);
        admin.apply("""
                apiVersion: xokepoint/v1
                servers: %s
                agents: [{name: bot, delegations: [{subject: local/ann}, {subject: local/bob}], grants: %s}]
                """.formatted(
                        servers.stream()
                                .map(each -> "{name: %s, url: '%s'}".formatted(each, each.url()))
                                .toList(),
                        servers.stream()
                                .map(each -> "{server: %s, tools: [report, fail, odd, typeless]}".formatted(each))
                                .toList()));
        servers.forEach(server -> admin.run("review", server.toString(), "--approve-all"));
    }

    @AfterAll
    static void stop() {
        instance.close();
        servers.forEach(VersionedServer::close);
    }

    @Test
    void theReviewRecordsVersionAndTransportAndFlagsTheOddSchema() {
        for (VersionedServer server : servers) {
            assertThat(admin.run("review", server.toString(), "--json"))
                    .contains(server.version.date(), "its outputSchema cannot be used", "not of type object")
                    .contains(server.style == Style.HTTP_SSE ? "http_sse" : "streamable_http");
        }
    }

    @Test
    void theHandshakeIsNotSkippedBecauseTheClientIsModern() {
        VersionedServer server = servers.stream()
                .filter(each -> each.style == Style.STATEFUL_JSON)
                .findFirst()
                .orElseThrow();
        int before = server.received.size();

        new Conversation(admin.caller("bob", "bot", server.toString()), Version.V2026_07_28).call("report");

        assertThat(server.received.stream().skip(before).map(Request::method))
                .containsSubsequence("initialize", "notifications/initialized", "tools/call");
    }

    @Test
    void aModernListIsCompleteAndOneOddSchemaHidesNoOtherTool() {
        Caller caller = admin.caller("ann", "bot", servers.getLast().toString());

        Caller.Reply list = new Conversation(caller, Version.V2026_07_28).list();

        assertThat(list.toolNames()).containsExactly("fail", "report");
        assertThat(list.body()).contains("\"resultType\":\"complete\"", "\"ttlMs\":0", "\"cacheScope\":\"private\"");
    }

    @TestFactory
    Stream<DynamicNode> everyAgentReachesEveryServer() {
        return servers.stream().flatMap(server -> {
            Caller caller = admin.caller("ann", "bot", server.toString());
            return Version.SERVED.stream().map(agent -> {
                var conversation = new Conversation(caller, agent);
                return dynamicContainer(
                        agent.date() + " to " + server,
                        List.of(
                                dynamicTest("is served", () -> converse(conversation, agent, server, caller)),
                                dynamicTest("fits the schemas", () -> validate(conversation, agent, server))));
            });
        });
    }

    private static void converse(Conversation conversation, Version agent, VersionedServer server, Caller caller) {
        int before = server.received.size();

        JsonNode setup = conversation.setUp().json().get("result");
        Caller.Reply list = conversation.list();
        Caller.Reply report = conversation.call("report");
        Caller.Reply failure = conversation.call("fail");

        assertThat(setup.get("capabilities")).hasToString("{\"tools\":{}}");
        assertThat(list.toolNames()).containsExactly("fail", "report");
        assertThat(Conversation.notifications(report))
                .map(event -> event.at("/params/progressToken").asString() + " " + event.at("/params/progress"))
                .isEqualTo(server.streams() ? List.of("agents-own 1", "agents-own 2") : List.of());
        assertThat(report.body()).contains(Script.UNKNOWN_FIELD);
        assertThat(failure.errorCode()).isEqualTo(server.version.isModern() ? 7 : agent.isModern() ? -31500 : -32002);
        JsonNode tool = list.json().at("/result/tools/1");
        JsonNode result = report.json().get("result");
        assertThat(result.has("resultType")).isEqualTo(agent.isModern());
        if (server.version.isAtLeast(Version.V2025_06_18)) {
            assertThat(result.toString()).contains("file:///r.csv", "[4711]");
            assertThat(List.of(tool.has("outputSchema"), result.has("structuredContent")))
                    .containsOnly(agent != Version.V2025_03_26);
        }
        if (tool.has("outputSchema")) {
            Specification.assertFits(tool.get("outputSchema"), result.get("structuredContent"));
        }
        List<Request> requests = server.received.stream().skip(before).toList();
        theCallersTokenReachesNoThirdParty(requests, caller);
        checkWhatTheServerGot(requests);
    }

    private static void checkWhatTheServerGot(List<Request> requests) {
        var calls = requests.stream()
                .filter(each -> each.method().equals("tools/call"))
                .toList();
        assertThat(calls)
                .map(call -> call.message().at("/params/name").asString())
                .containsExactly("report", "fail");
        assertThat(calls.getFirst().message().at("/params/arguments"))
                .isEqualTo(Json.TRUSTED.mapper().readTree(Conversation.ARGUMENTS));
        assertThat(calls.getFirst().headers().get("Mcp-Param-City")).containsExactly("=?base64?U8Ojbw==?=");
    }

    private static void theCallersTokenReachesNoThirdParty(List<Request> requests, Caller caller) {
        assertThat(requests)
                .as("the caller's token, cookie and ids reach no server")
                .allSatisfy(each -> assertThat(each.headers().entrySet().toString() + each.message())
                        .doesNotContain(caller.token(), "agents-own"));
    }

    private static void validate(Conversation conversation, Version agent, VersionedServer server) {
        assumeTrue(Specification.isPresent(), "The schemas are not in " + Specification.FOLDER.toAbsolutePath());
        assertThat(conversation.messages).isNotEmpty();
        conversation.messages.forEach(each -> Specification.check(agent, each.method(), each.message()));
        server.received.forEach(each -> Specification.check(server.version, each.method(), each.message()));
        // Its own list is invalid on purpose.
        server.sent.stream()
                .filter(each -> !each.method().equals("tools/list"))
                .forEach(each -> Specification.check(server.version, each.method(), each.message()));
    }
}
