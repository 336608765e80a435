package dev.xokepoint.mcp.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import dev.xokepoint.mcp.upstream.MockServer.Era;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Ways in which real servers have tripped other gateways.
class FieldFaultsTest extends Calling {
    private Headers headersOfACall() {
        var headers = new CompletableFuture<Headers>();
        server.handlers.put("tools/call", request -> {
            headers.complete(request.http().getRequestHeaders());
            request.result("{}");
        });
        call("ann", "bot");
        return headers.join();
    }

    @Test
    void offersNoCompressionThatItCannotDecode() throws IOException {
        given(Era.MODERN);
        assertThat(headersOfACall().get("Accept-Encoding")).containsExactly("identity");
        server.handlers.put("tools/call", request -> {
            request.http().getResponseHeaders().add("Content-Encoding", "br");
            request.result("{}");
        });

        assertThatThrownBy(() -> call("ann", "bot")).hasMessageContaining("compressed");
    }

    @Test
    void offersNoH2cAndSendsALengthAndBothTypes() throws IOException {
        given(Era.STATELESS);

        assertThat(headersOfACall())
                .containsKey("Content-length")
                .doesNotContainKeys("Upgrade", "Transfer-encoding", "Http2-settings")
                .hasEntrySatisfying(
                        "Accept", types -> assertThat(types).containsExactly("application/json, text/event-stream"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/plain", "application/json", "text/event-stream"})
    void aNotificationsAckIsNotParsedAsAMessage(String type) throws IOException {
        given(Era.STATELESS);
        server.handlers.put("notifications/initialized", request -> request.answer(200, type, "data: {Accepted\n\n"));

        assertThat(call("ann", "bot").get("result").isObject()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r", "\r\n"})
    void everyLineEndEndsAnSseLineAndAPrimingEventIsSkipped(String lineEnd) throws IOException {
        given(Era.STATELESS);
        server.handlers.put("tools/call", request -> {
            String stream = "id: 1\ndata:\n\ndata: " + request.response("{\ndata: }") + "\n\n";
            request.answer(200, "text/event-stream; charset=utf-8", stream.replace("\n", lineEnd));
        });

        assertThat(call("ann", "bot").get("result").json()).isEqualTo("{\n}");
    }

    @Test
    void aBatchedReplyIsAccepted() throws IOException {
        given(Era.STATELESS);
        server.handlers.put(
                "tools/call", request -> request.answer(200, "application/json", "[" + request.response("{}") + "]"));

        assertThat(call("ann", "bot").get("result").isObject()).isTrue();
    }

    @Test
    void noFixedLineCapKillsTheSession() throws IOException {
        given(Era.SESSIONS);
        answerOnOneLine(MAX_MESSAGE);
        assertFails(Kind.UNREADABLE);
        answerOnOneLine(2 << 20);

        assertThat(call("ann", "bot").get("result").get("text").text()).hasSize(2 << 20);
        assertThat(seen("tools/call")).containsExactly("tools/call s1", "tools/call s1");
    }

    private void answerOnOneLine(int length) {
        String result = "{\"text\":\"" + "x".repeat(length) + "\"}";
        server.handlers.put(
                "tools/call",
                request -> request.answer(200, "text/event-stream", "data: " + request.response(result) + "\n\n"));
    }

    @ParameterizedTest
    @EnumSource
    void paramHeadersAreDerivedInBothEras(Era era) throws IOException {
        given(era);

        Headers headers = headersOfACall();

        assertThat(headers.get("Mcp-Param-City")).containsExactly("=?base64?U8Ojbw==?=");
        assertThat(headers.containsKey("Mcp-Name")).isEqualTo(era == Era.MODERN);
    }

    @Test
    void connectionsDoNotPileUpAndNoListenerIsOpened() throws IOException {
        given(Era.SESSIONS);
        Set<Integer> ports = ConcurrentHashMap.newKeySet();
        server.handlers.put("tools/call", request -> {
            ports.add(request.http().getRemoteAddress().getPort());
            byte[] body = request.response("{}").getBytes(UTF_8);
            request.http().sendResponseHeaders(200, body.length);
            request.http().getResponseBody().write(body);
            request.http().close();
        });

        for (int i = 0; i < 30; i++) {
            call("ann", "bot");
        }

        assertThat(ports).hasSizeLessThanOrEqualTo(4);
        assertThat(seen("GET")).isEmpty();
    }
}
