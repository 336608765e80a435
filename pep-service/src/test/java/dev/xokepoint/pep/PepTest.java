package dev.xokepoint.pep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.kit.StartException;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.pdp.v1.Verdict;
import io.grpc.Status;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PepTest extends PepFixture {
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
        Content-Type  | application/x-www-form-urlencoded | 415 | XK-
        Content-Type  | Application/JSON ; charset=utf-8  | 200 | "result"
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

        var lines = client.send(post(CALL).build(), BodyHandlers.ofLines())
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
                client.send(post(CALL).build(), BodyHandlers.ofInputStream()).body()) {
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

    @ParameterizedTest
    @ValueSource(strings = {"application/json", "text/event-stream"})
    void aLargeResultPassesUnchanged(String accept) throws Exception {
        String result = "\"result\":{\"n\":1.10,\"text\":\"" + "é\\u00e9".repeat(100_000) + "\"}";
        serverAnswers(200, result);

        var response = send(post(CALL).setHeader("Accept", accept));

        assertThat(response.headers().firstValue("Content-Type")).contains(accept);
        assertThat(response.body().strip().endsWith("{\"jsonrpc\":\"2.0\",\"id\":\"mine\"," + result + "}"))
                .isTrue();
    }

    @Test
    void aTakenPortGetsOneSentence() {
        assertThatThrownBy(() -> Pep.start(around.settings(), InstantSource.system()))
                .isInstanceOf(StartException.class)
                .hasMessageStartingWith("Cannot listen on 127.0.0.1:" + around.port);
    }
}
