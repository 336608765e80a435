package dev.xokepoint.pep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.records.Refusals;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Faults that clients have met in other gateways. Those of time and cancellation are in [PatienceTest] and
/// [StoppingTest].
class FieldFaultsTest extends PepFixture {
    private void assertRefused(HttpRequest.Builder request, int status, int code) throws Exception {
        var response = send(request);
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).contains("\"code\":" + code);
        assertThat(around.runs).hasValue(0);
    }

    private static String header(HttpResponse<?> response, String name) {
        return String.join("|", response.headers().allValues(name));
    }

    @ParameterizedTest
    @CsvSource({
        "/mcp/a, https://app.test, 204", "/.well-known/oauth-protected-resource/mcp/a, https://app.test, 204",
        "/mcp/a, https://app.test.evil.test, 403", "/mcp/a, null, 403"
    })
    void corsPreflightGetsNo401(String path, String origin, int status) throws Exception {
        var response = send(to(path).method("OPTIONS", BodyPublishers.noBody())
                .header("Origin", origin)
                .header("Access-Control-Request-Method", "POST")
                .header("Access-Control-Request-Headers", "authorization,mcp-param-city"));

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(header(response, "Access-Control-Allow-Origin")).isEqualTo(status == 204 ? origin : "");
        assertThat(header(response, "Access-Control-Allow-Headers"))
                .isEqualTo(status == 204 ? "authorization,mcp-param-city" : "");
    }

    @Test
    void aListedPageReadsEveryKindOfAnswer() throws Exception {
        around.tool = http -> {
            Value request = begin(http);
            progress(http, request, "half");
            finish(http, request);
        };
        for (var request : List.of(
                post(CALL),
                post("{"),
                post(CALL).setHeader("Authorization", "none"),
                to("/mcp/a"),
                to("/.well-known/oauth-protected-resource/mcp/a"))) {
            var response = send(request.header("Origin", "https://app.test"));

            assertThat(header(response, "Access-Control-Allow-Origin")).isEqualTo("https://app.test");
            assertThat(header(response, "Access-Control-Expose-Headers"))
                    .contains("WWW-Authenticate", "Mcp-Session-Id");
        }
    }

    @ParameterizedTest
    @CsvSource({"text/event-stream, text/event-stream", "*/*, application/json", "application/json, application/json"})
    void noStrictAcceptCheckRefusesARealClient(String accept, String type) throws Exception {
        var response = send(post(CALL).setHeader("Accept", accept));

        assertThat(header(response, "Content-Type")).isEqualTo(type);
        assertThat(response.body()).contains(RESULT);
    }

    @Test
    void aNotificationAckCannotBeParsedAsAMessage() throws Exception {
        var response = send(post("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}"));

        assertThat(response.statusCode()).isEqualTo(202);
        assertThat(response.body() + header(response, "Content-Type")).isEmpty();
    }

    @Test
    void javasH2cOfferLosesNoBody() throws Exception {
        var chunked = BodyPublishers.fromPublisher(BodyPublishers.ofString(CALL));
        try (var offering = HttpClient.newHttpClient()) {
            assertThat(offering.send(post("").POST(chunked).build(), HttpResponse.BodyHandlers.ofString())
                            .body())
                    .isEqualTo(RESULT);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "DELETE"})
    void noWrongStatusForGetStallsMcpRemote(String method) throws Exception {
        var response = send(post("").method(method, BodyPublishers.noBody()));

        assertThat(response.statusCode()).isEqualTo(405);
        assertThat(header(response, "Allow")).isEqualTo("POST");
    }

    @Test
    void nginxHoldsNoEventsBack() throws Exception {
        around.tool = http -> {
            progress(http, begin(http), "half");
            http.close();
        };

        assertThat(header(send(post(CALL)), "X-Accel-Buffering")).isEqualTo("no");
    }

    @Test
    void chatGptsHybridRequestIsServed() throws Exception {
        String hybrid =
                CALL.replace("\"_meta\":{", "\"_meta\":{\"io.modelcontextprotocol/clientInfo\":{\"name\":\"chat\"},");
        assertRefused(post(modernCall("", "{}")).header("MCP-Protocol-Version", "2025-11-25"), 400, -32020);
        around.tool = http -> {
            Value request = Surroundings.read(http);
            Surroundings.json(http, 200, request, "\"result\":{\"saw\":" + request.json() + "}");
        };

        assertThat(send(post(hybrid).header("MCP-Protocol-Version", "2025-11-25"))
                        .body())
                .contains("\"saw\"")
                .doesNotContain("chat");
    }

    @Test
    void claudeCodeGetsACompleteModernList() throws Exception {
        String list = modernCall("", "{}").replace("tools/call", "tools/list");

        assertThat(send(modern(post(list)).setHeader("Mcp-Method", "tools/list"))
                        .body())
                .contains("\"name\":\"t\"", "\"resultType\":\"complete\"", "\"ttlMs\":0", "\"cacheScope\":\"private\"");
    }

    @Test
    void theHeaderCheckDoesNotPreEmptNegotiation() throws Exception {
        String initialize =
                "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-06-18\"}}";

        assertThat(send(post(initialize)).body()).contains("\"protocolVersion\":\"2025-06-18\"");
        var unknown = send(post(initialize).header("MCP-Protocol-Version", "2031-01-01"));
        assertThat(unknown.statusCode()).isEqualTo(400);
        assertThat(unknown.body()).contains("-32022", "\"supported\":[\"2026-07-28\"");
    }

    @Test
    void aServerThatFoldsKeyCaseRunsNoOtherTool() throws Exception {
        assertRefused(post(CALL.replace("\"name\":\"t\"", "\"name\":\"t\",\"Name\":\"T\"")), 400, -32600);
    }

    @Test
    void noBatchEscapesPolicyAndAudit() throws Exception {
        assertRefused(post("[" + CALL + "]"), 400, -32600);
    }

    @Test
    void noOtherTypeThanJsonSkipsAuthorization() throws Exception {
        assertRefused(post(CALL).setHeader("Content-Type", "text/plain"), 415, -32600);
    }

    @Test
    void noIdIsInventedForAMessageWithoutOne() throws Exception {
        assertRefused(post(CALL.replace("\"id\":\"mine\",", "")), 400, -32600);
        assertRefused(post("{\"jsonrpc\":\"2.0\",\"method\":\"ping\"}"), 400, -32600);
        assertThat(send(post(CALL.replace("\"mine\"", "0"))).body()).isEqualTo(RESULT.replace("\"mine\"", "0"));
    }

    @Test
    void noBodyIsReadAsLatin1() throws Exception {
        assertRefused(
                post("").POST(BodyPublishers.ofString(CALL, ISO_8859_1))
                        .setHeader("Content-Type", "application/json; charset=iso-8859-1"),
                400,
                -32700);
        send(post(CALL));
        assertThat(around.asked.getArgumentsJson().toStringUtf8()).contains("é");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"error\":{\"code\":-32603,\"message\":\"No\"}", "\"result\":{\"isError\":true}"})
    void aFailedToolIsNoHttp5xxAndIsNotLoggedAsASuccess(String member) throws Exception {
        serverAnswers(200, member);

        var response = send(post(CALL));

        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.body()).contains(member);
        assertThat(around.lastOutcome()).isEqualTo(Outcome.Kind.KIND_TOOL_ERROR);
    }

    @Test
    void aCatalog403IsNotShownAsTokenExpiry() throws Exception {
        around.pdp = answers -> {
            var decision =
                    DecideResponse.newBuilder().setRefusal(Refusals.of(Reason.REASON_TOOL_NOT_APPROVED, "XK-", ""));
            answers.onNext(DecideBatchResponse.newBuilder()
                    .addAnswers(DecideBatchResponse.Answer.newBuilder().setDecision(decision))
                    .build());
            answers.onCompleted();
        };

        var response = send(post(CALL));

        assertThat(response.statusCode()).isEqualTo(403);
        assertThat(header(response, "WWW-Authenticate")).isEmpty();
    }

    @Test
    void aProbeOfAnUndeclaredFeatureFailsNoStartup() throws Exception {
        assertRefused(post(CALL.replace("tools/call", "resources/templates/list")), 200, -32601);
    }

    @Test
    void noReconnectRunsACallTwice() throws Exception {
        around.tool = HttpExchange::close;

        var response = send(post(CALL));

        assertThat(response.statusCode()).isEqualTo(502);
        assertThat(response.body()).contains("\"id\":\"mine\"", "\"code\":-31502");
        assertThat(around.runs).hasValue(1);
    }
}
