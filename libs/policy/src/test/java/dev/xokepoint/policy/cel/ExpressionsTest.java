package dev.xokepoint.policy.cel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cel.runtime.CelVariableResolver;
import dev.xokepoint.json.Json;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.schema.ToolSchema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {
    private static Map<String, Object> args() throws Exception {
        return ToolSchema.compile(
                        "{\"inputSchema\":{\"properties\":{\"amount\":{\"type\":\"number\"}}}}".getBytes(UTF_8))
                .check("""
                        {"amount":5,"count":3,"name":"canary","none":null,"empty":"","list":["a","b"],"line":"a\\n"}
                        """.getBytes(UTF_8), Json.TRUSTED)
                .values();
    }

    private static boolean holds(String source) throws Exception {
        Map<String, Object> variables = Map.of("args", args(), "now", Instant.parse("2030-01-01T12:00:00Z"));
        return Requirement.compile(source).holds(name -> Optional.ofNullable(variables.get(name)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            args.amount <= 5 && args.amount == 5 && args.amount in [4, 5] ; true
            args.count < 2.5                                              ; false
            args.none == null && !has(args.absent)                        ; true
            args.?absent.orValue(1) == 1                                  ; true
            args.list.all(item, item.upperAscii() != 'B')                 ; false
            now.getHours() == 12 && now < timestamp('2031-01-01T00:00:00Z') ; true
            """)
    void aConditionIsTrueOrFalse(String source, boolean expected) throws Exception {
        assertThat(holds(source)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"args.absent == 1", "args.name", "int(args.name) > 0", "1 / (args.count - 3) > 0", "agent == ''"
            })
    void aFailureIsNeverFalse(String source) {
        assertThatThrownBy(() -> holds(source))
                .isInstanceOf(ExpressionFailedException.class)
                .hasMessageNotContaining("canary");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 +", "arg.name == ''", "1 + 1", "args.a.replace('a', args.b) == ''"})
    void aMistakeIsFoundWhenCompiling(String source) {
        assertThatThrownBy(() -> Requirement.compile(source)).isInstanceOf(PolicyException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            args.name + '/x' ; canary/x
            args.list        ; a,b
            args.amount      ; 5
            """)
    void aMappingYieldsIds(String source, String ids) throws Exception {
        assertThat(ResourceIds.compile(source).of(args())).containsExactly(ids.split(",", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            args.name + args.absent       ; 'absent' must be given
            args.empty                    ; 'empty' does not give a valid
            args.none                     ; 'none' does not give a valid
            args.line                     ; 'line' does not give a valid
            args.list.filter(x, x == 'c') ; 'list' names no resource
            """)
    void aMappingWithoutAValidIdIsTheAgentsFault(String source, String message) {
        assertThatThrownBy(() -> ResourceIds.compile(source).of(args()))
                .isInstanceOf(InvalidArgumentsException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aLoopPaysForWhatItReads() throws Exception {
        List<Long> many = LongStream.range(0, 20_000).boxed().toList();
        CelVariableResolver variables = _ -> Optional.of(Map.of("a", many));

        assertThat(Requirement.compile("args.a.filter(x, x % 2 == 0).size() == 10000")
                        .holds(variables))
                .isTrue();
        assertThatThrownBy(() -> Requirement.compile("args.a.all(x, x in args.a) || true")
                        .holds(variables))
                .hasMessageContaining("too costly");
    }
}
