package dev.xokepoint.e2e.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.clients.Listener;
import dev.xokepoint.e2e.clients.Toolchain;
import dev.xokepoint.e2e.harness.Output;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// A real Envoy, with the configuration in `examples/gateways`.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EnvoyCases {
    private static final String CALL_HEAD = "{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"tools/call\",\"params\":";
    private static final String CALL = CALL_HEAD + "{\"name\":\"act\",\"arguments\":{\"n\":1,\"city\":\"Tromsø\"}}}";
    private static final String JSON = "Content-Type=application/json";

    private final Stage stage;
    private URI url;

    /// In front of a server that counts requests of any kind.
    private URI watchedUrl;

    private final AtomicInteger arrived = new AtomicInteger();

    EnvoyCases(Stage stage) {
        this.stage = stage;
    }

    @BeforeAll
    void startEnvoy() throws Exception {
        url = stage.envoy("github", stage.server.port(), stage.credential);
        stage.site.serve("/mcp", exchange -> {
            arrived.incrementAndGet();
            Site.answer(exchange, 200, "{}");
        });
        watchedUrl = stage.envoy("github", URI.create(stage.site.url()).getPort(), stage.credential);
    }

    @ParameterizedTest(name = "{0} calls {1} with {2}: {3}")
    @CsvSource(delimiter = '|', textBlock = """
        bot    | act  | {"n":9007199254740992} | edge ALLOW                   | 200 | 1
        trial  | act  | {"n":1}                | edge WOULD_DENY no_grant     | 200 | 1
        bot    | act  | {"n":9007199254740993} | edge DENY condition_false    | 200 | 0
        bot    | act  | {"n":0}                | edge BLOCK expression_failed | 503 | 0
        bot    | act  | {"n":"one"}            | edge DENY invalid_arguments  | 400 | 0
        bot    | none | {}                     | edge DENY tool_not_approved  | 403 | 0
        nobody | act  | {"n":1}                | edge DENY invalid_token      | 401 | 0
        """)
    void answersACallAsThePepDoes(String agent, String tool, String arguments, String record, int status, int runs) {
        String call = CALL_HEAD + "{\"name\":\"%s\",\"arguments\":%s}}".formatted(tool, arguments);
        String trace = Web.newTraceId();
        long before = stage.server.runs();

        var reply = stage.through(url, agent)
                .post(call, "traceparent", Web.traceparent(trace))
                .join();

        assertThat(stage.server.runs() - before).isEqualTo(runs);
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.json().get("id").asInt()).isEqualTo(7);
        assertThat(runs == 1 ? Stage.summary(stage.recordsOf(trace).getFirst()) : stage.record(reply.referenceCode()))
                .isEqualTo(record);
        var own = stage.through(stage.instance.mcpUrl("github"), agent)
                .post(call, "Via", "none")
                .join();
        assertThat(shape(reply)).isEqualTo(shape(own));
    }

    /// The PEP reads no stranger's body, and so not its id.
    private static String shape(Caller.Reply reply) {
        return reply.status() + " " + reply.headers().allValues("Content-Type")
                + reply.headers().allValues("WWW-Authenticate")
                + reply.body().replaceAll("XK-[-\\w]{14}|\"id\":7,", "");
    }

    @Test
    void theServerGetsTheTraceAndTheJudgedHeadersButNothingElseOfTheCaller() {
        String trace = Web.newTraceId();

        var reply = stage.through(url, "bot")
                .post(CALL, "traceparent", Web.traceparent(trace), "Cookie", "a=b", "X-Api-Key", "mine")
                .join();

        assertThat(reply.body()).contains("done");
        var headers = stage.received.getLast();
        assertThat(headers.names()).doesNotContain("authorization", "cookie", "x-api-key");
        assertThat(headers.get("traceparent")).startsWith("00-" + trace).isNotEqualTo(Web.traceparent(trace));
        assertThat(headers.getAll("mcp-param-city")).containsExactly("=?base64?VHJvbXPDuA==?=");
        assertThat(stage.recordsOf(trace).getFirst().get("sourceAddress").asString())
                .isEqualTo("127.0.0.1");
    }

    @Test
    void listsWhatThePepListsWithoutAskingTheServer() {
        long lists = stage.server.lists();

        var reply = stage.through(url, "bot").list();

        assertThat(reply.toolNames()).containsExactly("act", "git_log");
        assertThat(reply.headers().allValues("Content-Type")).containsExactly("application/json");
        var own = stage.through(stage.instance.mcpUrl("github"), "bot").list();
        assertThat(reply.json().at("/result/tools/0")).isEqualTo(own.json().at("/result/tools/0"));
        assertThat(reply.json().at("/result/tools/1").has("outputSchema"))
                .as("Envoy does not wrap results")
                .isFalse();
        assertThat(stage.server.lists()).isEqualTo(lists);
    }

    /// `CALL` is an allowed call, `CALL_HEAD` opens one, `RPC` opens any message, and `META` is the `_meta` of 2026.
    @ParameterizedTest(name = "{0} {1} {2}: {3}, and {5} reach the server")
    @CsvSource(delimiter = '|', textBlock = """
        POST   | JSON | CALL                                                                   | 200 | 0      | 1
        POST   | JSON | RPC "id":1,"method":"initialize","params":{"protocolVersion":"x"}}     | 200 | 0      | 1
        POST   | JSON | RPC "id":1,"method":"ping"}                                            | 200 | 0      | 1
        POST   | JSON | RPC "method":"notifications/initialized"}                              | 200 | 0      | 1
        POST   | JSON | RPC "method":"notifications/cancelled","params":{"requestId":1}}       | 200 | 0      | 1
        POST   | JSON | RPC "method":"notifications/wipe"}                                     | 202 | 0      | 0
        POST   | JSON | RPC "method":"tools/call","params":{"name":"wipe"}}                    | 400 | -32600 | 0
        POST   | JSON | RPC "id":1,"result":{}}                                                | 400 | -32600 | 0
        POST   | JSON | RPC "id":1,"method":"resources/read","params":{"uri":"file:///a"}}     | 200 | -32601 | 0
        POST   | JSON | RPC "id":1,"method":"prompts/list"}                                    | 200 | -32601 | 0
        POST   | JSON | RPC "id":1,"method":"ping","method":"tools/call"}                      | 400 | -32700 | 0
        POST   | JSON | [CALL]                                                                 | 400 | -32600 | 0
        POST   | JSON | CALL CALL                                                              | 400 | -32700 | 0
        POST   | JSON | CALL_HEAD {"name":"git_log","Name":"wipe"}}                            | 400 | -32600 | 0
        POST   | JSON | CALL_HEAD {"name":"git_log","task":{}}}                                | 400 | -32602 | 0
        POST   | JSON | ''                                                                     | 400 | -32600 | 0
        GET    | JSON | ''                                                                     | 405 | 0      | 0
        DELETE | JSON | CALL                                                                   | 405 | 0      | 0
        POST   | Content-Type=application/json;charset=UTF-8         | CALL                    | 200 | 0      | 1
        POST   | Content-Type=application/json;charset=utf-7         | CALL                    | 415 | -32600 | 0
        POST   | Content-Type=text/plain                             | CALL                    | 415 | -32600 | 0
        POST   | JSON Content-Type=application/x-www-form-urlencoded | CALL                    | 415 | -32600 | 0
        POST   | JSON Content-Encoding=gzip                          | CALL                    | 415 | -32600 | 0
        POST   | JSON Authorization=other                            | CALL                    | 401 | -31401 | 0
        POST   | JSON V=2025-11-25 V=2025-06-18                      | CALL                    | 400 | -32020 | 0
        POST   | JSON Mcp-Name=wipe                                  | CALL                    | 400 | -32020 | 0
        POST   | JSON V=2026-07-28 Mcp-Method=server/discover | RPC "id":1,"method":"server/discover","params":{META}} | 200 | 0 | 1
        POST   | JSON V=2026-07-28 Mcp-Method=tools/call Mcp-Name=act Mcp-Param-City=A | CALL_HEAD {"name":"act","arguments":{"n":1,"city":"A"},META}} | 200 | 0 | 1
        POST   | JSON V=2026-07-28 Mcp-Method=tools/call Mcp-Name=act Mcp-Param-City=B | CALL_HEAD {"name":"act","arguments":{"n":1,"city":"A"},META}} | 400 | -32020 | 0
        """)
    void forwardsOnlyWhatIsKnownToBeHarmless(
            String method, String headerList, String body, int status, int code, int forwarded) {
        String text = body.replace("CALL_HEAD", CALL_HEAD)
                .replace("CALL", CALL)
                .replace("RPC", "{\"jsonrpc\":\"2.0\",")
                .replace("META", """
                        "_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",
                        "io.modelcontextprotocol/clientCapabilities":{}}""");
        String headers = headerList.replace("JSON", JSON).replace("V=", "MCP-Protocol-Version=");
        int before = arrived.get();

        var reply = send(method, watchedUrl, text, Splitter.on(' ').splitToList(headers));

        assertThat(reply.status() + " " + reply.errorCode()).isEqualTo(status + " " + code);
        assertThat(arrived.get() - before).isEqualTo(forwarded);
    }

    @Test
    void aStrangerAQueryAndAnOversizedBodyReachNoServer() {
        int before = arrived.get();
        String ping = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

        var stranger = Web.send("POST", watchedUrl, ping.getBytes(UTF_8), List.of(JSON));
        var query = send("POST", URI.create(watchedUrl + "?tool=wipe"), ping, List.of(JSON));
        var oversized = send("POST", watchedUrl, CALL + " ".repeat(4 << 20), List.of(JSON));

        assertThat(List.of(stranger, query, oversized))
                .extracting(Caller.Reply::status)
                .containsExactly(401, 400, 413);
        assertThat(arrived.get()).isEqualTo(before);
        String metadata = URI.create(Splitter.on('"')
                        .splitToList(
                                stranger.headers().allValues("WWW-Authenticate").getFirst())
                        .get(1))
                .getPath();
        assertThat(Web.send("GET", url.resolve(metadata), new byte[0], List.of())
                        .body())
                .contains("authorization_servers");
    }

    @Test
    void aLargeCallRunsAndAnAgentThatTakesOnlyEventsGetsOne() {
        var large = stage.through(url, "bot").call("git_log", "{\"text\":\"" + "a".repeat(3 << 20) + "\"}");
        var list = send(
                "POST",
                url,
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}",
                List.of(JSON, "Accept=text/event-stream"));

        assertThat(large.body()).contains("done");
        assertThat(list.headers().allValues("Content-Type")).containsExactly("text/event-stream");
        assertThat(list.toolNames()).contains("act");
    }

    private Caller.Reply send(String method, URI to, String body, List<String> headers) {
        var all = new ArrayList<>(List.of("Authorization=Bearer " + stage.token("bot")));
        all.addAll(headers);
        return Web.send(method, to, body.getBytes(UTF_8), all);
    }

    @Test
    void aWrongCredentialRunsNothing() throws Exception {
        Caller bot = stage.through(stage.envoy("github", stage.server.port(), stage.credential + "x"), "bot");
        long runs = stage.server.runs();

        var reply = bot.call("act", Stage.ALLOWED);

        assertThat(reply.status() + " " + reply.errorCode()).isEqualTo("503 -31503");
        assertThat(stage.server.runs()).isEqualTo(runs);
    }

    @Test
    void officialClientsReachAnOfficialServerThatKeepsSessions() throws Exception {
        List<String> granted = List.of("echo", "trigger-long-running-operation");
        try (var server =
                Listener.node("node_modules/@modelcontextprotocol/server-everything/dist/index.js", "streamableHttp")) {
            stage.admin.run("server", "add", "everything", server.origin() + "/mcp");
            stage.admin.run("review", "everything", "--approve-all");
            granted.forEach(
                    tool -> stage.admin.run("grant", "--agent", "bot", "--server", "everything", "--tool", tool));
            var agent = Map.of(
                    "MCP_URL",
                    stage.envoy("everything", URI.create(server.origin()).getPort(), stage.credential)
                            .toString(),
                    "MCP_TOKEN",
                    stage.admin.caller("ann", "bot", "everything").token());

            for (ProcessBuilder client : List.of(
                    Toolchain.NODE.command("node", "target/client-1.js"),
                    Toolchain.NODE.command("node", "target/client-2.js", "auto"))) {
                client.environment().putAll(agent);
                JsonNode seen = Output.of(client).json();

                assertThat(seen.get("tools").valueStream().map(JsonNode::asString))
                        .isEqualTo(granted);
                assertThat(seen.at("/echo/content/0/text").asString()).isEqualTo("Echo: héllo 🌍");
                assertThat(seen.get("progress")).isNotEmpty();
                assertThat(seen.get("denied").asInt()).isEqualTo(-31403);
            }
        }
    }
}
