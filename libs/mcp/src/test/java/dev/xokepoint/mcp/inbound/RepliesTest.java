package dev.xokepoint.mcp.inbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepliesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        V2025_11_25 | "result":{"n": 1.10e400,"s":"\\ud83d"}              | "result":{"n": 1.10e400,"s":"\\ud83d"}
        V2025_11_25 | "result":{"resultType":"complete","a":1,"_meta":{INFO:{}}} | "result":{"a":1}
        V2025_11_25 | "result":{"_meta":{INFO:{"name":"secret"},"k":2}}   | "result":{"_meta":{"k":2}}
        V2025_11_25 | "error":{"code":-1,"data":[1]}                      | "error":{"code":-1,"data":[1]}
        V2026_07_28 | "result":{"a":1,"_meta":{INFO:{"name":"secret"}}}   | "result":{"a":1,"resultType":"complete","_meta":{INFO:{"name":"crm","version":"1"}}}
        """)
    void relaysAllButTheIdAndWhatNamesTheServer(Version version, String fromServer, String toAgent) {
        String info = "\"" + Names.SERVER_INFO_KEY + "\"";
        var replies = new Replies(new Request(version, Value.of("\"mine\""), new Request.Ping()), "crm");

        var relayed = replies.relay(Value.of("{\"id\":9," + fromServer.replace("INFO", info) + "}"));

        assertThat(new String(relayed.toBytes(), UTF_8))
                .isEqualTo("{\"jsonrpc\":\"2.0\",\"id\":\"mine\"," + toAgent.replace("INFO", info) + "}");
    }
}
