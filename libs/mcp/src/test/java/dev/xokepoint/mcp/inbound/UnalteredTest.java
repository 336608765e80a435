package dev.xokepoint.mcp.inbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.json.Json;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/// The two ways to read a call whose bytes go on to the server as they came.
class UnalteredTest {
    private static final List<String> MEMBERS = List.of(
            "\"name\":\"a\"",
            "\"name\":\"b\"",
            "\"Name\":\"b\"",
            "\"arguments\":{\"n\":9007199254740993}",
            "\"arguments\":null",
            "\"args\":{}",
            "\"_meta\":{\"progressToken\":1}",
            "\"_meta\":{\"Traceparent\":\"\"}",
            "\"task\":{}",
            "\"task\":null",
            "\"requestState\":\"s\"");

    private final Decoder decoder = new Decoder(8);

    private interface Reading {
        Request.CallTool read() throws BadRequestException;
    }

    @Test
    void bothAgreeAndLeaveNothingUnjudgedButMeta() {
        var random = new Random(8);
        int accepted = 0;
        for (int i = 0; i < 2_000; i++) {
            String params = random.ints(1 + random.nextInt(3), 0, MEMBERS.size())
                    .mapToObj(MEMBERS::get)
                    .collect(joining(",", "{", "}"));
            String message = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":" + params + "}";

            Optional<String> whole = judged(
                    () -> (Request.CallTool) decoder.decodeUnaltered(EmptyHttpHeaders.INSTANCE, message.getBytes(UTF_8))
                            .method());

            assertThat(judged(() -> decoder.decodeCall(params.getBytes(UTF_8))))
                    .as(params)
                    .isEqualTo(whole);
            if (whole.isPresent()) {
                accepted++;
                JsonNode seen = Json.TRUSTED.mapper().readTree(params);
                assertThat(whole)
                        .contains(seen.get("name").asString()
                                + (seen.hasNonNull("arguments") ? seen.get("arguments") : "{}"));
                assertThat(seen.propertyNames()).filteredOn(seen::hasNonNull).isSubsetOf("name", "arguments", "_meta");
            }
        }
        assertThat(accepted).isGreaterThan(100);
    }

    private static Optional<String> judged(Reading reading) {
        try {
            Request.CallTool call = reading.read();
            return Optional.of(call.name() + call.arguments().json());
        } catch (BadRequestException _) {
            return Optional.empty();
        }
    }
}
