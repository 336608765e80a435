package dev.xokepoint.pep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.Verdict;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class PepTest {
    private static final String ARGUMENTS = "{ \"n\":1.10, \"s\":\"\\u00e9é\" }";
    private static final String CALL = "{\"jsonrpc\":\"2.0\",\"id\":\"mine\",\"method\":\"tools/call\",\"params\":"
            + "{\"name\":\"t\",\"arguments\":" + ARGUMENTS + ",\"_meta\":{\"progressToken\":\"p\"}}}";
    private static final String RESULT = "{\"jsonrpc\":\"2.0\",\"id\":\"mine\",\"result\":{\"ok\": 1}}";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    private static Surroundings around;

    @BeforeAll
    static void start() throws Exception {
        around = new Surroundings();
    }

    @BeforeEach
    void allowAndAnswer() {
        around.runs.set(0);
        around.pdp = answers -> answer(answers, 0, Verdict.VERDICT_ALLOW).onCompleted();
        around.tool = http -> finish(http, begin(http));
    }

    private static StreamObserver<DecideBatchResponse> answer(
            StreamObserver<DecideBatchResponse> answers, int index, Verdict verdict) {
        var decision = DecideResponse.newBuilder().setVerdict(verdict);
        var answer = DecideBatchResponse.Answer.newBuilder().setIndex(index).setDecision(decision);
        answers.onNext(DecideBatchResponse.newBuilder().addAnswers(answer).build());
        return answers;
    }

    private static Value begin(HttpExchange http) throws IOException {
        Value request = Value.of(new String(http.getRequestBody().readAllBytes(), UTF_8));
        http.getResponseHeaders().add("Content-Type", "text/event-stream");
        http.sendResponseHeaders(200, 0);
        return request;
    }

    private static void emit(HttpExchange http, String data) throws IOException {
        http.getResponseBody().write(("data: " + data + "\n\n").getBytes(UTF_8));
        http.getResponseBody().flush();
    }

    private static void progress(HttpExchange http, Value request, String message) throws IOException {
        emit(
                http,
                "{\"method\":\"notifications/progress\",\"params\":{\"message\":\"" + message + "\",\"progressToken\":"
                        + request.get("params")
                                .get("_meta")
                                .get("progressToken")
                                .json() + "}}");
    }

    private static void finish(HttpExchange http, Value request) throws IOException {
        emit(http, "{\"id\":" + request.get("id").json() + ",\"result\":{\"ok\": 1}}");
        http.close();
    }

    private static HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + around.port + path));
    }

    private static HttpRequest.Builder post(String body) {
        return to("/mcp/a")
                .header("Authorization", "Bearer " + around.token)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .POST(BodyPublishers.ofString(body));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.build(), BodyHandlers.ofString());
    }

    @Test
    void theServerGetsTheBytesThatThePdpSawAndNothingOfTheAgent() throws Exception {
        var received = new CompletableFuture<String>();
        around.tool = http -> {
            Value request = begin(http);
            received.complete(request.json() + http.getRequestHeaders().entrySet());
            finish(http, request);
        };

        assertThat(send(post(CALL).header("Cookie", "crumb")).body()).isEqualTo(RESULT);
        assertThat(around.asked.getArgumentsJson().toStringUtf8()).isEqualTo(ARGUMENTS);
        assertThat(around.asked.getHeldVersion()).isEqualTo("v1");
        assertThat(received.join()).contains(ARGUMENTS).doesNotContain(around.token, "crumb", "mine");
        assertThat(around.lastOutcome()).isEqualTo(Outcome.Kind.KIND_SUCCEEDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"error", "no answer", "another index", "no verdict", "bare deny", "unheld tool"})
    void aPdpThatMisbehavesRunsNothing(String fault) throws Exception {
        around.pdp = answers -> {
            switch (fault) {
                case "error" -> answers.onError(Status.INTERNAL.asException());
                case "no answer" -> answers.onCompleted();
                case "another index" ->
                    answer(answers, 1, Verdict.VERDICT_ALLOW).onCompleted();
                case "no verdict" ->
                    answer(answers, 0, Verdict.VERDICT_UNSPECIFIED).onCompleted();
                case "bare deny" -> answer(answers, 0, Verdict.VERDICT_DENY).onCompleted();
                default -> answer(answers, 0, Verdict.VERDICT_ALLOW).onCompleted();
            }
        };

        var response = send(post(fault.equals("unheld tool") ? CALL.replace("\"t\"", "\"other\"") : CALL));

        assertThat(response.statusCode()).isEqualTo(503);
        assertThat(response.body()).contains("-31503", around.asked.getReferenceCode());
        assertThat(around.runs).hasValue(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Origin        | https://evil.test                 | 403 | XOKEPOINT_ALLOWED_ORIGINS
        Origin        | https://gw.test                   | 200 | "result"
        Content-Type  | text/plain                        | 415 | XK-
        Content-Type  | application/x-www-form-urlencoded | 415 | XK-
        Content-Type  | Application/JSON ; charset=utf-8  | 200 | "result"
        Accept        | text/event-stream                 | 200 | 'data: {"jsonrpc"'
        Accept        | */*                               | 200 | "result"
        Authorization | Bearer nonsense                   | 401 | XK-
        """)
    void judgesHeaders(String name, String value, int status, String text) throws Exception {
        var response = send(post(CALL).setHeader(name, value));

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).contains(text);
        assertThat(around.runs).hasValue(status == 200 ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRequestMayReachTheLimitAndNotPassIt(boolean chunked) throws Exception {
        for (int excess = 0; excess <= 1; excess++) {
            int padding = Surroundings.MAX_REQUEST_BYTES + excess - CALL.getBytes(UTF_8).length;
            byte[] body = (CALL + " ".repeat(padding)).getBytes(UTF_8);
            var response = send(post("").POST(
                            chunked
                                    ? BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))
                                    : BodyPublishers.ofByteArray(body)));

            assertThat(response.statusCode()).isEqualTo(excess == 0 ? 200 : 413);
            assertThat(response.body()).contains(excess == 0 ? RESULT : "limit of 200000 bytes (XK-");
        }
    }

    @Test
    void aChallengeLeadsToTheIssuers() throws Exception {
        String path = "/.well-known/oauth-protected-resource/mcp/a";

        assertThat(send(to("/mcp/a").POST(BodyPublishers.ofString(CALL)))
                        .headers()
                        .firstValue("WWW-Authenticate"))
                .contains("Bearer resource_metadata=\"https://gw.test" + path + "\"");
        assertThat(send(to(path)).body())
                .contains("\"resource\":\"https://gw.test/mcp/a\",\"authorization_servers\":[\"https://idp.test/\"]");
        assertThat(send(to("/mcp/a").header("Accept", "text/event-stream")).statusCode())
                .isEqualTo(405);
    }

    @Test
    void progressArrivesAtOnceAndALaterFailureIsTheLastEvent() throws Exception {
        var heard = new CompletableFuture<Boolean>();
        around.tool = http -> {
            progress(http, begin(http), "half");
            heard.join();
            http.close();
        };

        var lines = HTTP.send(post(CALL).build(), BodyHandlers.ofLines())
                .body()
                .filter(line -> line.startsWith("data:"))
                .iterator();

        assertThat(lines.next()).endsWith("\"params\":{\"message\":\"half\",\"progressToken\":\"p\"}}");
        heard.complete(true);
        assertThat(lines.next()).contains("\"id\":\"mine\"", "-31502");
        assertThat(lines.hasNext()).isFalse();
        assertThat(around.lastOutcome()).isEqualTo(Outcome.Kind.KIND_SERVER_FAILED);
    }

    @Test
    void anAgentThatDoesNotReadHoldsTheServerBack() throws Exception {
        int events = 2_000;
        var sent = new AtomicInteger();
        around.tool = http -> {
            Value request = begin(http);
            while (sent.incrementAndGet() <= events) {
                progress(http, request, "x".repeat(32_000));
            }
            finish(http, request);
        };

        try (var body =
                HTTP.send(post(CALL).build(), BodyHandlers.ofInputStream()).body()) {
            for (int before = -1; before != sent.get(); Thread.sleep(300)) {
                before = sent.get();
            }
            assertThat(sent).hasValueLessThan(events);
            assertThat(new BufferedReader(new InputStreamReader(body, UTF_8))
                            .lines()
                            .filter(line -> line.startsWith("data:"))
                            .count())
                    .isEqualTo(events + 1);
        }
    }

    @Test
    void aModernAgentCancelsByLeaving() throws Exception {
        var running = new CompletableFuture<Boolean>();
        around.tool = _ -> running.complete(true);
        String call = CALL.replace(
                "\"progressToken\":\"p\"",
                "\"" + Names.VERSION_KEY + "\":\"2026-07-28\",\"" + Names.CAPABILITIES_KEY + "\":{}");
        String request = String.join(
                "\r\n",
                "POST /mcp/a HTTP/1.1",
                "Host: gw.test",
                "Authorization: Bearer " + around.token,
                "Content-Type: application/json",
                "MCP-Protocol-Version: 2026-07-28",
                "Mcp-Method: tools/call",
                "Mcp-Name: t",
                "Content-Length: " + call.getBytes(UTF_8).length,
                "",
                call);

        try (var socket = new Socket(InetAddress.getLoopbackAddress(), around.port)) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
            running.get(10, SECONDS);
        }

        assertThat(around.lastOutcome()).isEqualTo(Outcome.Kind.KIND_CANCELLED);
    }

    @Test
    void aTakenPortGetsOneSentence() {
        assertThatThrownBy(() -> Pep.start(around.settings(), InstantSource.system()))
                .isInstanceOf(StartException.class)
                .hasMessageStartingWith("Cannot listen on 127.0.0.1:" + around.port);
    }
}
