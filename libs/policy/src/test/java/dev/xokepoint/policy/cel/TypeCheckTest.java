package dev.xokepoint.policy.cel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.schema.ToolSchema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeCheckTest {
    private static ToolSchema schema() throws PolicyException {
        return ToolSchema.compile("""
                {"inputSchema":{"type":"object","required":["repo","amount","files","meta","dry-run"],"properties":{
                  "repo":{"type":"string"},"amount":{"type":"number"},"limit":{"type":"integer"},
                  "dry-run":{"type":"boolean"},"meta":{"type":"object"},
                  "owner":{"anyOf":[{"$ref":"#/$defs/file"},{"type":"null"}]},
                  "files":{"type":"array","items":{"$ref":"#/$defs/file"}}},
                 "$defs":{"file":{"type":"object","required":["path"],
                   "properties":{"path":{"type":"string"},"mode":{"type":"integer"}}}}}}""".getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "args.repo.startsWith('a') && args.amount <= 5 && args.amount * 2.0 < 9",
                "args.amount == 5 || args.amount in [1, 2]",
                "has(args.limit) && args.limit < 3",
                "!has(args.limit) || args.limit < 3",
                "args.limit < 3 || !has(args.limit)",
                "has(args.limit) ? args.limit < 3 : true",
                "!('limit' in args) ? true : args['limit'] < 3",
                "args.?limit.orValue(0) < 3",
                "args.?limit.hasValue() && args.limit < 3",
                "has(args.owner) && args.owner.path == 'a'",
                "args.files.all(f, f.path != '' && (!has(f.mode) || f.mode > 0))",
                "args['dry-run'] && args.meta.anything == 1 && size(args) > 0",
                "'corp/ops' in subject.groups && subject.claims.acr == 'mfa' && !facts.repo.archived"
            })
    void aSoundConditionPasses(String source) {
        assertThatCode(() -> Requirement.compile(source).checkAgainst(schema())).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            args.rpeo == 'a'                           ; args.rpeo is unknown. Did you mean "repo"?
            !has(args.limt)                            ; Did you mean "limit"?
            args.files.all(f, f.pth == '')             ; f.pth is unknown
            subject.group == []                        ; Did you mean "groups"?
            args.repo > 5                              ; (string, int)
            args.amount == 'a'                         ; (double, string)
            args.amount * 2 > 1                        ; (double, int)
            has(args.owner) && args.owner.path == 1    ; (string, int)
            args.repo                                  ; not true or false
            args.limit < 3                             ; args.limit is optional
            has(args.limit) || args.limit < 3          ; args.limit is optional
            has(args.limit) ? true : args.limit < 3    ; args.limit is optional
            args.files.exists(f, f.mode > 0)           ; f.mode is optional
            facts[args.repo].ok                        ; must name each fact
            """)
    void aSlipIsFoundBeforeAnyCall(String source, String message) {
        assertThatThrownBy(() -> Requirement.compile(source).checkAgainst(schema()))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aMappingMayReadAnOptionalArgumentButMustGiveIds() throws Exception {
        ResourceIds.compile("args.owner.path").checkAgainst(schema());
        ResourceIds.compile("args.files.map(f, f.path)").checkAgainst(schema());

        assertThatThrownBy(() -> ResourceIds.compile("args.files").checkAgainst(schema()))
                .hasMessageContaining("not an id");
    }

    @Test
    void aConditionNamesItsFacts() throws Exception {
        assertThat(Requirement.compile("facts.a.x && facts['b-c'].y && has(facts.a.z)")
                        .facts())
                .containsExactlyInAnyOrder("a", "b-c");
    }
}
