package dev.xokepoint.mcp.inbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.mcp.wire.Names;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecoderTest {
    private static final String META =
            "\"_meta\":{\"" + Names.VERSION_KEY + "\":\"2026-07-28\",\"" + Names.CAPABILITIES_KEY + "\":{}}";

    private final Decoder decoder = new Decoder(5);

    /// `CALL` opens a call, and `META` is the `_meta` of 2026. The result is the version and kind, or the error's code.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                           | CALL "name":"a"}}                                   | 2025-03-26 CallTool
        V=2025-06-18       | CALL "name":"a","arguments":null}}                  | 2025-06-18 CallTool
        V=2025-11-25       | CALL "name":"a","_meta":{"io.modelcontextprotocol/clientInfo":{}}}} | 2025-11-25 CallTool
        V=2026-07-28 Mcp-Method=tools/call Mcp-Name=a | CALL "name":"a",META}}   | 2026-07-28 CallTool
        V=2026-07-28 Mcp-Method=tools/call Mcp-Name=b | CALL "name":"a",META}}   | -32020
        V=2026-07-28 Mcp-Method=tools/list Mcp-Name=a | CALL "name":"a",META}}   | -32020
        V=2026-07-28 Mcp-Method=tools/call            | CALL "name":"a",META}}   | -32020
        V=2026-07-28 Mcp-Method=tools/call Mcp-Name=a Mcp-Name=a | CALL "name":"a",META}} | -32020
        V=2026-07-28 Mcp-Method=tools/call Mcp-Name=a | CALL "name":"a"}}        | -32602
        V=2025-11-25       | CALL "name":"a",META}}                              | -32020
                           | CALL "name":"a",META}}                              | -32020
        V=2025-11-25 Mcp-Name=a    | CALL "name":"a"}}                           | -32020
        mcp-param-city=Oslo        | CALL "name":"a"}}                           | -32020
        V=2024-11-05       | CALL "name":"a"}}                                   | -32022
                           | CALL "name":"a","Name":"b"}}                        | -32600
                           | CALL "name":"a","argumentſ":{}}}                    | -32600
                           | CALL "name":"a","n\\u0061me":"b"}}                  | -32700
                           | CALL "name":"a","arguments":{"x":[{"k":1,"k":2}]}}} | -32700
                           | CALL "name":"a","arguments":{"x":[[[[]]]]}}}        | -32700
                           | CALL "name":"a"}} {}                                | -32700
                           | CALL "name":"a","arguments":[]}}                    | -32602
                           | CALL "name":"a","requestState":"x"}}                | -32602
                           | CALL "name":7}}                                     | -32602
                           | [CALL "name":"a"}}]                                 | -32600
                           | ''                                                  | -32700
                           | {"jsonrpc":"2.0","method":"tools/call","params":{"name":"a"}} | -32600
                           | {"jsonrpc":"2.0","id":null,"method":"ping"}         | -32600
                           | {"jsonrpc":"1.0","id":1,"method":"ping"}            | -32600
                           | {"jsonrpc":"2.0","id":"x","method":"ping"}          | 2025-03-26 Ping
                           | {"jsonrpc":"2.0","id":1,"method":"prompts/list"}    | 2025-03-26 Unknown
        V=2026-07-28       | {"jsonrpc":"2.0","method":"notifications/x"}        | 2026-07-28 Notification
        V=2026-07-28 Mcp-Method=ping | {"jsonrpc":"2.0","id":1,"method":"ping","params":{META}} | 2026-07-28 Unknown
        | {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}} | 2025-06-18 Setup
        | {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2026-07-28"}} | 2025-11-25 Setup
        """)
    void readsAMessageInOneWayOrNotAtAll(String headerList, String body, String expected) {
        var headers = new DefaultHttpHeaders();
        for (String header : Splitter.on(' ').omitEmptyStrings().split(headerList == null ? "" : headerList)) {
            var parts = Splitter.on('=').splitToList(header);
            headers.add(parts.getFirst().equals("V") ? Names.VERSION_HEADER : parts.getFirst(), parts.getLast());
        }
        String json = body.replace("META", META)
                .replace("CALL", "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"tools/call\",\"params\":{");
        String got;
        try {
            Request request = decoder.decode(headers, json.getBytes(UTF_8));
            got = request.version().date() + " " + request.method().getClass().getSimpleName();
        } catch (BadRequestException e) {
            got = Integer.toString(e.code());
        }

        assertThat(got).isEqualTo(expected);
    }

    @Test
    void whateverIsAcceptedMeansTheSameToAnotherParser() throws MalformedJsonException {
        byte[] sample = """
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"n\\u0061me":"re\\"ad","arguments":
             {"path":"a long string with \\\\ and \\" and } in é","n":[1.50,-2,true,null],"o":{"name":"x"}}}}""".getBytes(UTF_8);
        byte[] noise = "\"\\{}[],: \nua1\0\u00ff".getBytes(UTF_8);
        var random = new Random(3);
        int accepted = 0;
        for (int i = 0; i < 30_000; i++) {
            byte[] body = sample.clone();
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                body[random.nextInt(body.length)] = noise[random.nextInt(noise.length)];
            }
            Request request;
            try {
                request = decoder.decode(new DefaultHttpHeaders(), body);
            } catch (BadRequestException refused) {
                continue;
            }
            var params = Json.TRUSTED.read(body).path("params");
            if (request.method() instanceof Request.CallTool call) {
                accepted++;
                assertThat(call.name()).isEqualTo(params.path("name").stringValue());
                assertThat(Json.TRUSTED.read(call.arguments().toBytes()).toString())
                        .isEqualTo(
                                params.has("arguments")
                                        ? params.get("arguments").toString()
                                        : "{}");
            }
        }
        assertThat(accepted).isBetween(1_000, 20_000);
    }
}
