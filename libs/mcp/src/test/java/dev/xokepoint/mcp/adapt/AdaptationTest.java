package dev.xokepoint.mcp.adapt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdaptationTest {
    private static void assertSameJson(byte[] actual, String expected) throws MalformedJsonException {
        assertThat(Json.TRUSTED.read(actual)).isEqualTo(Json.TRUSTED.read(expected.getBytes(UTF_8)));
    }

    private static ServedTool tool(String json) {
        return new ServedTool(json.getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "V2025_03_26, name annotations x",
        "V2025_06_18, name annotations x title _meta outputSchema",
        "V2025_11_25, name annotations x title _meta outputSchema icons execution",
        "V2026_07_28, name annotations x title _meta outputSchema icons"
    })
    void aDefinitionHasTheFieldsOfTheAgentsVersionAndIsAdaptedOnce(Version agent, String fields) {
        var tool = tool("""
                {"name":"a","annotations":{},"x":1.10,"title":"A","_meta":{},"outputSchema":{"type":"object"},
                 "icons":[{"src":"data:,"}],"execution":{"taskSupport":"optional"}}""");

        Value served = Value.of(new String(tool.definitionFor(agent), UTF_8));

        assertThat(String.join(" ", served.members().keySet())).isEqualTo(fields);
        assertThat(served.get("x").json()).isEqualTo("1.10");
        assertThat(tool.definitionFor(agent)).isSameAs(tool.definitionFor(agent));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"inputSchema":{"properties":{"x":true,"y":false}}}     | {"inputSchema":{"properties":{"x":{},"y":{"not":{}}}}}
        {"inputSchema":{"properties":null,"required":null}}     | {"inputSchema":{}}
        {"description":null,"title":5,"outputSchema":null}      | {}
        {"annotations":{"readOnlyHint":"yes","title":"A"}}      | {"annotations":{"title":"A"}}
        {"annotations":[],"icons":[{"src":"a","sizes":"1x1"}]}  | {}
        {"execution":{"taskSupport":"maybe"},"_meta":7}         | {}
        """)
    void aBooleanSubschemaOrAnOddFieldFailsNoList(String reviewed, String served) throws MalformedJsonException {
        assertSameJson(tool(reviewed).definitionFor(Version.V2025_11_25), served);
    }

    @Test
    void aNonObjectOutputSchemaIsWrappedWithItsPointers() throws MalformedJsonException {
        String reviewed = """
                {"outputSchema":{"$schema":"D","type":"array","items":{"anyOf":[{"$ref":"#"},{"$ref":"#/$defs/enum"}]},
                 "default":[{"$ref":"#"}],"$defs":{"enum":{"$ref":"#/items"},"own":{"$id":"urn:a","$ref":"#/b"}}}}""";

        assertSameJson(tool(reviewed).definitionFor(Version.V2026_07_28), reviewed);
        assertSameJson(tool(reviewed).definitionFor(Version.V2025_06_18), """
                {"outputSchema":{"$schema":"D","type":"object","required":["result"],"properties":{"result":{
                 "type":"array",
                 "items":{"anyOf":[{"$ref":"#/properties/result"},{"$ref":"#/properties/result/$defs/enum"}]},
                 "default":[{"$ref":"#"}],
                 "$defs":{"enum":{"$ref":"#/properties/result/items"},"own":{"$id":"urn:a","$ref":"#/b"}}}}}}""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        V2026_07_28 | true  | {"structuredContent":[1]}      | {"structuredContent":[1]}
        V2025_11_25 | false | {"structuredContent":[1]}      | {"structuredContent":{"result":[1]}}
        V2025_11_25 | true  | {"structuredContent":{"a":1}}  | {"structuredContent":{"result":{"a":1}}}
        V2025_11_25 | true  | {"structuredContent":null}     | {"structuredContent":{"result":null}}
        V2025_11_25 | false | {"structuredContent":null}     | {}
        V2025_06_18 | false | {"content":[{"type":"resource_link","icons":[]}]} | {"content":[{"type":"resource_link"}]}
        V2025_03_26 | false | {"content":[{"type":"resource_link","uri":"a:b","name":"N","size":1}]} | {"content":[{"type":"text","text":"Resource link\\nuri: a:b\\nname: N"}]}
        V2025_03_26 | false | {"content":[{"_meta":{},"annotations":{"lastModified":""},"x":1}]} | {"content":[{"annotations":{},"x":1}]}
        V2025_03_26 | true  | {"content":[],"structuredContent":[1.0]} | {"content":[{"type":"text","text":"[1.0]"}]}
        V2025_03_26 | false | {"content":[{"text":"[ 1 ]"}],"structuredContent":[1]} | {"content":[{"text":"[ 1 ]"}]}
        V2025_03_26 | false | {"content":[{"text":"[2]"}],"structuredContent":[1]} | {"content":[{"text":"[2]"},{"type":"text","text":"[1]"}]}
        """)
    void aResultFitsTheAgentsVersion(Version agent, boolean wraps, String fromServer, String toAgent)
            throws MalformedJsonException {
        assertSameJson(
                Results.adapt(Value.of(fromServer), agent, wraps).toSplice().toBytes(), toAgent);
    }

    @ParameterizedTest
    @CsvSource({
        "V2026_07_28, -32002, -31500",
        "V2026_07_28, -32042, -31500",
        "V2026_07_28, -32020, -31500",
        "V2026_07_28, -32602, -32602",
        "V2025_11_25, -32002, -32002"
    })
    void aBannedCodeReachesNoModernAgent(Version agent, int fromServer, int toAgent) throws MalformedJsonException {
        String error = "{\"message\":\"No\",\"data\":[1],\"code\":";

        assertSameJson(Results.error(Value.of(error + fromServer + "}"), agent).toBytes(), error + toAgent + "}");
    }

    @Test
    void theDataIsNotCopiedForEachBlock() {
        var result = Value.of("{\"content\":[" + "{\"text\":\"[\\\"\\\"]\"},".repeat(1_000)
                + "{}],\"structuredContent\":[\"" + "x".repeat(1 << 20) + "\"]}");
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = thread.getCurrentThreadAllocatedBytes();

        assertThat(Results.adapt(result, Version.V2025_03_26, false).isChanged())
                .isTrue();

        assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(100L << 20);
    }
}
