package dev.xokepoint.mcp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"inputSchema":{"anyOf":[]}}                                             | not of type object
        {"inputSchema":{"type":"object"},"execution":{"taskSupport":"required"}} | only as a task
        {"inputSchema":{"type":"object"},"inputSchema":{}}                       | duplicate key
        {"inputSchema":{"type":"object","properties":{"a":{"type":"number","x-mcp-header":"A"}}}}   | not on a string
        {"inputSchema":{"type":"object","properties":{"a":{"type":"string","x-mcp-header":"A B"}}}} | header name
        {"inputSchema":{"type":"object","properties":{"a":{"items":{"x-mcp-header":"A"}}}}}         | properties alone
        """)
    void saysWhyAToolCannotBeServed(String definition, String cause) {
        assertThat(Definitions.whyNotServable(definition.getBytes(UTF_8)).orElseThrow())
                .contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        "inputSchema":{"type":"object","properties":{"x":true}}                        | true or false
        "inputSchema":{"type":"object"},"outputSchema":{"$schema":"draft-07/schema#"}  | not in JSON Schema 2020-12
        """)
    void aBooleanSubschemaOrAnOlderDialectIsServedWithAWarning(String members, String warning) {
        byte[] definition = ("{" + members + "}").getBytes(UTF_8);

        assertThat(Definitions.whyNotServable(definition)).isEmpty();
        assertThat(Definitions.warnings(Json.TRUSTED.mapper().readTree(definition)))
                .singleElement()
                .asString()
                .contains(warning);
    }

    @Test
    void findsHeadersAtAnyDepth() {
        byte[] definition = """
            {"inputSchema":{"type":"object","properties":{"any":true,
              "to":{"properties":{"city":{"type":"string","x-mcp-header":"City"}}}}}}""".getBytes(UTF_8);

        assertThat(Definitions.whyNotServable(definition)).isEmpty();
        assertThat(Definitions.headerParams(definition))
                .containsExactly(new HeaderParam("Mcp-Param-City", List.of("to", "city")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"a":"Oslo"}   | Oslo              | true
        {"a":"Oslo"}   | oslo              | false
        {"a":"São"}    | =?base64?U8Ojbw==?= | true
        {"a":"São"}    | =?base64?U8Ojbw?=   | false
        {"a":4.0e1}    | 40                | true
        {"a":40}       | 1e999999999       | false
        {"a":true}     | true              | true
        {"a":null}     |                   | true
        {"a":"Oslo"}   |                   | false
        {}             | Oslo              | false
        """)
    void aHeaderMustSayWhatTheArgumentSays(String arguments, String header, boolean agrees) {
        var param = new HeaderParam("Mcp-Param-A", List.of("a"));

        assertThat(param.agrees(header, Value.of(arguments))).isEqualTo(agrees);
        assertThat(param.agrees(param.valueFor(Value.of(arguments)), Value.of(arguments)))
                .isTrue();
    }
}
