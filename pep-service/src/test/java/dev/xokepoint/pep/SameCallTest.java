package dev.xokepoint.pep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import dev.xokepoint.mcp.wire.HeaderText;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Value;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// No message makes the server see another tool or other arguments than the PDP saw. Gson, which shares no
/// code with the gateway, reads what the agent sent and what the server got.
class SameCallTest extends PepFixture {
    private static final Gson STRICT =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();
    private static final List<String> TEXTS = List.of(
            "name",
            "Name",
            "arguments",
            "_meta",
            "",
            "\\",
            "\"},\"name\":\"T",
            "é😀",
            "\0\n",
            "a long text with ] and }");
    private static final List<String> SCALARS =
            List.of("1.10", "-0", "1e400", "9007199254740993", "true", "null", "\"\\ud800\"");
    private static final List<String> NOISE = List.of(
            "\"",
            "\\",
            "{",
            "}",
            "[",
            "]",
            ",",
            ":",
            " ",
            "\0",
            "'",
            "/**/",
            "\\u0022",
            "\ufeff",
            "\u00a0",
            "0",
            "\"name\":\"T\",",
            "\"n\\u0061me\":\"T\",",
            "\"NAME\":\"T\",",
            "\"arguments\":{},",
            "},\"params\":{");

    private record Received(String body, String nameHeader) {}

    private final Random random = new Random(4);

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String string(String text) {
        return text.codePoints()
                .mapToObj(point -> point < ' ' || random.nextInt(5) == 0
                        ? Character.toString(point)
                                .chars()
                                .mapToObj(unit -> (random.nextBoolean() ? "\\u%04x" : "\\u%04X").formatted(unit))
                                .collect(joining())
                        : ("\"\\/".indexOf(point) < 0 ? "" : "\\") + Character.toString(point))
                .collect(joining("", "\"", "\""));
    }

    private String member(String key, String value) {
        return string(key) + pick(List.of(":", " :\t", ":\r\n")) + value;
    }

    private String object(List<String> members) {
        var shuffled = new ArrayList<>(members);
        Collections.shuffle(shuffled, random);
        return "{" + String.join(",", shuffled) + "}";
    }

    private String anyObject(int depth) {
        return object(IntStream.range(0, random.nextInt(4))
                .mapToObj(_ -> member(pick(TEXTS), anyValue(depth)))
                .toList());
    }

    private String anyValue(int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 4)) {
            case 0 -> pick(SCALARS);
            case 1 -> string(pick(TEXTS));
            case 2 -> "[" + anyValue(depth - 1) + " , " + anyValue(depth - 1) + "]";
            default -> anyObject(depth - 1);
        };
    }

    private byte[] message(String tool, boolean isModern) {
        String meta = isModern
                ? object(List.of(member(Names.VERSION_KEY, string("2026-07-28")), member(Names.CAPABILITIES_KEY, "{}")))
                : anyObject(1);
        String params =
                object(List.of(member("name", string(tool)), member("arguments", anyObject(2)), member("_meta", meta)));
        var text = new StringBuilder(object(List.of(
                member("jsonrpc", string("2.0")),
                member("id", "1"),
                member("method", string("tools/call")),
                member("params", params))));
        for (int edits = random.nextInt(3); edits > 0; edits--) {
            int anywhere = random.nextInt(text.length());
            int at = random.nextBoolean() ? anywhere : text.indexOf("{", anywhere) + 1;
            text.replace(at, at + random.nextInt(2), pick(NOISE));
        }
        return text.toString().getBytes(UTF_8);
    }

    private static JsonObject params(String message) {
        return STRICT.fromJson(message, JsonObject.class).getAsJsonObject("params");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theServerRunsWhatThePdpSawOrNothing(boolean isModern) throws Exception {
        var received = new LinkedBlockingQueue<Received>();
        around.tool = http -> {
            Value request = Surroundings.read(http);
            received.add(new Received(request.json(), http.getRequestHeaders().getFirst("Mcp-Name")));
            Surroundings.json(http, 200, request, "\"result\":{}");
        };
        for (int i = 0; i < 600; i++) {
            String tool = pick(Surroundings.TOOLS);
            byte[] body = message(tool, isModern);
            var request = post("").POST(BodyPublishers.ofByteArray(body));
            var response = send(isModern ? modern(request).setHeader("Mcp-Name", HeaderText.encode(tool)) : request);

            String sent = new String(body, UTF_8);
            Received got = received.poll();
            assertThat(got != null)
                    .as(sent)
                    .isEqualTo(Value.of(response.body()).get("result").isPresent());
            if (got != null) {
                JsonObject meant = params(sent);
                JsonObject run = params(got.body());
                assertThat(around.asked.getTool())
                        .as(sent)
                        .isEqualTo(meant.get("name").getAsString())
                        .isEqualTo(run.get("name").getAsString())
                        .isEqualTo(HeaderText.decode(got.nameHeader()));
                assertThat(STRICT.fromJson(around.asked.getArgumentsJson().toStringUtf8(), JsonObject.class)
                                .toString())
                        .as(sent)
                        .isEqualTo(
                                meant.has("arguments") ? meant.get("arguments").toString() : "{}")
                        .isEqualTo(run.get("arguments").toString());
            }
        }
        assertThat(around.runs.get()).isBetween(100, 500);
    }
}
