package dev.xokepoint.mcp.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.upstream.MockServer.Era;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscoveryTest {
    @AutoClose
    private final Discovery discovery = new Discovery(new Limits(1_000, 1_000, 6, 2));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        MODERN    | 2026-07-28 | server/discover, tools/list
        STATELESS | 2025-06-18 | server/discover, initialize, notifications/initialized, tools/list
        SESSIONS  | 2025-06-18 | server/discover, initialize, notifications/initialized s1, tools/list s1, DELETE s1
        HTTP_SSE  | 2025-06-18 | server/discover, initialize, GET, initialize s1, notifications/initialized s1, tools/list s1
        """)
    void detectsTheEraAndKeepsDefinitionsRaw(Era era, String version, String requests) throws IOException {
        try (var server = new MockServer(era)) {
            var byName = URI.create(server.url().toString().replace("127.0.0.1", "localhost"));
            Discovered found = discovery.discover(Endpoint.of(byName)).join();

            assertThat(found.transport())
                    .isEqualTo(era == Era.HTTP_SSE ? Transport.HTTP_SSE : Transport.STREAMABLE_HTTP);
            assertThat(found.protocolVersion()).isEqualTo(version);
            assertThat(found.definitionsJson()).containsExactly("{\"name\":\"a\", \"n\":1.0}".getBytes(UTF_8));
            assertThat(String.join(", ", server.seen)).isEqualTo(requests);
        }
    }

    @Test
    void endlessPagingStopsAtARepeatAndAToolWithNoNameIsSkipped() throws IOException {
        try (var server = new MockServer(Era.MODERN)) {
            server.handlers.put("tools/list", request -> {
                String name = request.message().get("params").get("cursor").isPresent() ? "b" : "a";
                request.result("{\"tools\":[7,{},{\"name\":\"" + name + "\"}],\"nextCursor\":\"\"}");
            });

            assertThat(discovery.discover(Endpoint.of(server.url())).join().definitionsJson())
                    .map(json -> new String(json, UTF_8))
                    .containsExactly("{\"name\":\"a\"}", "{\"name\":\"b\"}");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        200 | {"tools":[{"name":"a"},{"name":"b"},{"name":"c"}]} | more tools than the limit of 2
        200 | {"tools":[{"name":"LONG"}]}                        | limit of 1000 bytes
        200 | {"tools":[[[[[[]]]]]]}                             | deeper than the limit of 6
        200 | {"tools":[}                                        | not valid JSON
        200 | {}                                                 | without a list of tools
        307 | {}                                                 | a redirect
        401 | {}                                                 | wants a credential
        """)
    void namesTheCauseAndStillClosesTheSession(int status, String result, String cause) throws IOException {
        try (var server = new MockServer(Era.SESSIONS)) {
            String json = result.replace("LONG", "x".repeat(1_000));
            server.handlers.put(
                    "tools/list", request -> request.answer(status, "application/json", request.response(json)));

            assertThatThrownBy(discovery.discover(Endpoint.of(server.url()))::join)
                    .cause()
                    .hasMessageContaining(cause);
            assertThat(server.seen).endsWith("DELETE s1");
        }
    }

    @Test
    void endlessPagingWithNewCursorsIsCapped() throws IOException {
        try (var server = new MockServer(Era.MODERN)) {
            server.handlers.put(
                    "tools/list",
                    request -> request.result("{\"tools\":[],\"nextCursor\":\"" + server.seen.size() + "\"}"));

            assertThatThrownBy(discovery.discover(Endpoint.of(server.url()))::join)
                    .cause()
                    .hasMessageContaining("more than 2 pages");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        /lost/messages/?s=      | /lost/messages/ failed. The server answered HTTP 404
        http://127.0.0.1:1/m?s= | http://127.0.0.1:1/m, which is not at the origin
        {"jsonrpc":             | does not begin with the URL of an endpoint
        """)
    void aLegacyEndpointThatCannotBeUsedIsShownAndItsStreamClosed(String endpoint, String cause) throws IOException {
        try (var server = new MockServer(Era.HTTP_SSE)) {
            server.endpoint = endpoint;

            assertThatThrownBy(discovery.discover(Endpoint.of(server.url()))::join)
                    .cause()
                    .hasMessageContaining(cause);
            await().until(() -> server.isClosed("s1"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        /messages/?s=1             | /messages/?s=1
        messages?s=1               | /a/messages?s=1
        ?s=1                       | /a/sse?s=1
        ../../m                    | /m
        //HOST.test/m              | /m
        https://host.test:443/m#x  | /m
        http://host.test/m         |
        https://host.test:444/m    |
        //other.test/m             |
        https://host.test@other.test/m |
        mailto:a@host.test         |
        """)
    void aLegacyEndpointIsResolvedAsAnyUrlAndOnlyWithinItsOrigin(String reference, @Nullable String target) {
        var url = Endpoint.of(URI.create("https://host.test/a/sse?key=1"));

        if (target == null) {
            assertThatThrownBy(() -> url.resolve(reference)).isInstanceOf(UpstreamException.class);
        } else {
            assertThat(url.resolve(reference)).isEqualTo(new Endpoint(url.origin(), "host.test", target, null));
        }
    }

    @Test
    void givesUpOnASilentServer() throws IOException {
        try (var server = new MockServer(Era.MODERN);
                var hasty = new Discovery(Limits.DEFAULT, Duration.ofMillis(200))) {
            server.handlers.put("server/discover", _ -> {});

            assertThatThrownBy(hasty.discover(Endpoint.of(server.url()))::join)
                    .cause()
                    .hasMessageContaining("time limit");
        }
    }
}
