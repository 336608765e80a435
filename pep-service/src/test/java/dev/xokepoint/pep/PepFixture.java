package dev.xokepoint.pep;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.Verdict;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/// What the tests of a real PEP share. Unless a test says otherwise, the PDP allows and the server answers.
@Timeout(30)
abstract class PepFixture {
    static final String ARGUMENTS = "{ \"n\":1.10, \"s\":\"\\u00e9é\" }";
    static final String CALL = "{\"jsonrpc\":\"2.0\",\"id\":\"mine\",\"method\":\"tools/call\",\"params\":"
            + "{\"name\":\"t\",\"arguments\":" + ARGUMENTS + ",\"_meta\":{\"progressToken\":\"p\"}}}";
    static final String RESULT = "{\"jsonrpc\":\"2.0\",\"id\":\"mine\",\"result\":{\"ok\": 1}}";

    /// One for each test, so that no request meets a connection just as the PEP's short idle limit closes it.
    final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    static Surroundings around;

    @BeforeAll
    static void start() throws Exception {
        around = new Surroundings();
    }

    @AfterEach
    void leave() {
        client.shutdownNow();
    }

    @BeforeEach
    void allowAndAnswer() {
        around.runs.set(0);
        around.cancelled.clear();
        around.pdp = answers -> answer(answers, 0, Verdict.VERDICT_ALLOW).onCompleted();
        around.tool = http -> finish(http, begin(http));
    }

    static StreamObserver<DecideBatchResponse> answer(
            StreamObserver<DecideBatchResponse> answers, int index, Verdict verdict) {
        var decision = DecideResponse.newBuilder().setVerdict(verdict);
        var answer = DecideBatchResponse.Answer.newBuilder().setIndex(index).setDecision(decision);
        answers.onNext(DecideBatchResponse.newBuilder().addAnswers(answer).build());
        return answers;
    }

    static Value begin(HttpExchange http) throws IOException {
        Value request = Surroundings.read(http);
        http.getResponseHeaders().add("Content-Type", "text/event-stream");
        http.sendResponseHeaders(200, 0);
        return request;
    }

    static void emit(HttpExchange http, String data) throws IOException {
        http.getResponseBody().write(("data: " + data + "\n\n").getBytes(UTF_8));
        http.getResponseBody().flush();
    }

    static void progress(HttpExchange http, Value request, String message) throws IOException {
        emit(
                http,
                "{\"method\":\"notifications/progress\",\"params\":{\"message\":\"" + message + "\",\"progressToken\":"
                        + request.get("params")
                                .get("_meta")
                                .get("progressToken")
                                .json() + "}}");
    }

    static void finish(HttpExchange http, Value request) throws IOException {
        emit(http, "{\"id\":" + request.get("id").json() + ",\"result\":{\"ok\": 1}}");
        http.close();
    }

    static HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + around.port + path));
    }

    static HttpRequest.Builder post(String body) {
        return post("a", body);
    }

    static HttpRequest.Builder post(String server, String body) {
        return to("/mcp/" + server)
                .header("Authorization", "Bearer " + around.token)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .POST(BodyPublishers.ofString(body));
    }

    HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return client.send(request.build(), BodyHandlers.ofString());
    }

    /// `CALL` in 2026-07-28, with `members` added to its params.
    static String modernCall(String members, String capabilities) {
        return CALL.replace(
                "\"_meta\":{",
                members + "\"_meta\":{\"" + Names.VERSION_KEY + "\":\"2026-07-28\",\"" + Names.CAPABILITIES_KEY + "\":"
                        + capabilities + ",");
    }

    static HttpRequest.Builder modern(HttpRequest.Builder call) {
        return call.header("MCP-Protocol-Version", "2026-07-28")
                .header("Mcp-Method", "tools/call")
                .header("Mcp-Name", "t");
    }

    CompletableFuture<HttpResponse<String>> sendAsync(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), BodyHandlers.ofString());
    }

    /// Makes the server answer with one member of a response, as JSON.
    static void serverAnswers(int status, String member) {
        around.tool = http -> Surroundings.json(http, status, Surroundings.read(http), member);
    }

    /// The head of a POST, for what an HTTP client will not do.
    static String head(String server, String body, String moreHeaders) {
        return "POST /mcp/" + server + " HTTP/1.1\r\nHost: gw.test\r\nAuthorization: Bearer " + around.token
                + "\r\nContent-Type: application/json\r\nAccept: */*\r\n" + moreHeaders + "Content-Length: "
                + body.getBytes(UTF_8).length + "\r\n\r\n";
    }

    static Socket open(String text) throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), around.port);
        socket.setSoTimeout(15_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }
}
