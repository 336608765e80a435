package dev.xokepoint.mcp.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.upstream.MockServer.Era;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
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
        """)
    void detectsTheEraAndKeepsDefinitionsRaw(Era era, String version, String requests) throws IOException {
        try (var server = new MockServer(era)) {
            var byName = URI.create(server.url().toString().replace("127.0.0.1", "localhost"));
            Discovered found = discovery.discover(byName).join();

            assertThat(found.protocolVersion()).isEqualTo(version);
            assertThat(found.definitionsJson()).containsExactly("{\"name\":\"a\", \"n\":1.0}".getBytes(UTF_8));
            assertThat(String.join(", ", server.seen)).isEqualTo(requests);
        }
    }

    @Test
    void followsACursorOnceAndSkipsAToolWithNoName() throws IOException {
        try (var server = new MockServer(Era.MODERN)) {
            server.handlers.put("tools/list", request -> {
                String name = request.message().get("params").get("cursor").isPresent() ? "b" : "a";
                request.result("{\"tools\":[7,{},{\"name\":\"" + name + "\"}],\"nextCursor\":\"\"}");
            });

            assertThat(discovery.discover(server.url()).join().definitionsJson())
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

            assertThatThrownBy(discovery.discover(server.url())::join).cause().hasMessageContaining(cause);
            assertThat(server.seen).endsWith("DELETE s1");
        }
    }

    @Test
    void givesUpOnASilentServer() throws IOException {
        try (var server = new MockServer(Era.MODERN);
                var hasty = new Discovery(Limits.DEFAULT, Duration.ofMillis(200))) {
            server.handlers.put("server/discover", _ -> {});

            assertThatThrownBy(hasty.discover(server.url())::join).cause().hasMessageContaining("time limit");
        }
    }
}
