package dev.xokepoint.policy.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.json.Json;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToolSchemaTest {
    private static final String SCHEMA = """
            {"type":"object","required":["repos"],
             "properties":{"repos":{"type":"array","items":{"$ref":"#/$defs/repo"}},
                           "amount":{"type":"number"},"count":{"type":"integer"},
                           "slug":{"type":"string","pattern":"^[a-z]+$"},
                           "slow":{"type":"string","pattern":"^(.*a){25}$"}},
             "$defs":{"repo":{"type":"object","properties":{"name":{"type":"string"},"fork":{"$ref":"#/$defs/rep%6F"}}}}}
            """;

    private static ToolSchema compile(String schema) throws PolicyException {
        return ToolSchema.compile(("{\"inputSchema\":" + schema + "}").getBytes(UTF_8));
    }

    private static Map<String, Object> check(String schema, String arguments) throws Exception {
        return compile(schema).check(arguments.getBytes(UTF_8), new Json(64)).values();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                            | repos
            []                                            | must be an object
            {"repos":[{"name":7}]}                        | arguments.repos[0].name
            {"repos":[],"amount":"canary"}                | amount
            {"repos":[],"slug":"canary\\n"}               | slug
            {"repos":[],"Amount":1}                       | 'Amount' differs only in case from 'amount'
            {"repos":[],"repoſ":1}                        | only in case from 'repos'
            {"repos":[{"fork":{"NAME":"canary"}}]}        | only in case from 'name'
            {"repos":[],"count":1e999999999}              | 'count' holds a number that is out of range
            {"repos":[],"slow":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"} | too costly
            """)
    void aRefusalNamesTheArgumentAndNeverItsValue(String arguments, String message) {
        assertThatThrownBy(() -> check(SCHEMA, arguments))
                .isInstanceOf(InvalidArgumentsException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("canary");
    }

    @Test
    void theSchemaAndNotTheSpellingPicksANumbersType() throws Exception {
        assertThat(check(SCHEMA, "{\"repos\":[],\"amount\":5,\"count\":5.0,\"other\":5e0}"))
                .containsEntry("amount", 5.0)
                .containsEntry("count", 5L)
                .containsEntry("other", 5L);
        assertThat(check(SCHEMA, "{\"repos\":[],\"amount\":9007199254740993}"))
                .containsEntry("amount", 9007199254740993L);
    }

    @Test
    void aFractionNeverRoundsToAWholeNumber() throws Exception {
        assertThat(check(SCHEMA, "{\"repos\":[],\"a\":41.99999999999999999,\"b\":42.00000000000000001}"))
                .containsEntry("a", Math.nextDown(42.0))
                .containsEntry("b", Math.nextUp(42.0));
    }

    @Test
    void theDeclaredDialectIsUsed() {
        String draft7 = """
                {"$schema":"http://json-schema.org/draft-07/schema#","type":"object",
                 "properties":{"pair":{"items":[{"type":"string"}]},"any":true}}""";

        assertThatThrownBy(() -> check(draft7, "{\"pair\":[1]}")).hasMessageContaining("pair[0]");
    }

    @Test
    void aSchemaThatLoopsRefusesTheCallInsteadOfOverflowing() {
        assertThatThrownBy(() -> check("{\"allOf\":[{\"$ref\":\"#\"}]}", "{}"))
                .isInstanceOfAny(InvalidArgumentsException.class, PolicyException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "{\"$ref\":\"classpath:dev/xokepoint/policy/relations/model.json\"}",
                "{\"properties\":{\"a\":{\"$ref\":\"#/nowhere\"}}}",
                "{\"pattern\":\"(\"}"
            })
    void anUnusableSchemaIsFoundAtReview(String schema) {
        assertThatThrownBy(() -> compile(schema)).isInstanceOf(PolicyException.class);
    }
}
