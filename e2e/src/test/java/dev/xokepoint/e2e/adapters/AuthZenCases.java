package dev.xokepoint.e2e.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.json.Json;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class AuthZenCases {
    private static final String ONE = "/access/v1/evaluation";
    private static final String MANY = "/access/v1/evaluations";
    private static final String JSON = "Content-Type=application/json";
    private static final Map<String, String> ARGUMENTS =
            Map.of("ALLOW", Stage.ALLOWED, "DENY", Stage.DENIED, "BLOCK", Stage.UNDECIDED);

    private final Stage stage;

    AuthZenCases(Stage stage) {
        this.stage = stage;
    }

    @ParameterizedTest(name = "{0} with {1}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
        bot    | {"n":9007199254740992} | 200 | true  | ALLOW                   | 0   | 0
        trial  | {"n":1}                | 200 | true  | WOULD_DENY no_grant     | 0   | 0
        bot    | {"n":9007199254740993} | 200 | false | DENY condition_false    | 200 | -31403
        bot    | {"n":0}                | 503 | false | BLOCK expression_failed | 503 | -31503
        bot    | [1]                    | 200 | false | DENY invalid_request    | 400 | -32600
        nobody | {"n":1}                | 200 | false | DENY invalid_token      | 401 | -31401
        """)
    void tellsTheVerdictsApart(
            String agent, String arguments, int status, boolean decision, String record, int toSend, int code) {
        var reply = post(ONE, "{%s,%s}".formatted(defaults(agent), resource(arguments)), "X-Request-ID=r-1");

        JsonNode context = reply.json().get("context");
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.headers().allValues("X-Request-ID")).containsExactly("r-1");
        assertThat(reply.json().get("decision").booleanValue()).isEqualTo(decision);
        assertThat(record).startsWith(context.get("verdict").asString());
        assertThat(context.at("/refusal/httpStatus").asInt(0)).isEqualTo(toSend);
        assertThat(context.at("/refusal/error/code").asInt(0)).isEqualTo(code);
        assertThat(context.at("/refusal/challenge").isString()).isEqualTo(toSend == 401);
        assertThat(context.has("error")).isEqualTo(status == 503);
        assertThat(stage.record(context.get("referenceCode").asString())).isEqualTo("edge " + record);
    }

    @Test
    void theExampleIsDecidedForTheTokensSubjectAndNotTheOneItNames() throws Exception {
        String example = Stage.example("authzen.json")
                .replace("AGENT_TOKEN", stage.token("bot"))
                .replace("create_issue", "git_log");

        var reply = post(ONE, example);

        JsonNode record =
                stage.admin.explain(reply.json().at("/context/referenceCode").asString());
        assertThat(List.of("verdict", "subject", "sourceAddress"))
                .map(key -> record.get(key).asString())
                .containsExactly("ALLOW", "local/ann", "192.0.2.7");
        assertThat(post(ONE, example.replace("tools/call", "delete")).body()).contains("\"decision\":false");
    }

    @ParameterizedTest(name = "{0} of {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
        execute_all            | ALLOW DENY BLOCK ALLOW | ALLOW DENY BLOCK ALLOW
        deny_on_first_deny     | ALLOW DENY ALLOW       | ALLOW DENY
        deny_on_first_deny     | ALLOW BLOCK ALLOW      | ALLOW BLOCK
        deny_on_first_deny     | ALLOW ALLOW            | ALLOW ALLOW
        permit_on_first_permit | DENY BLOCK ALLOW ALLOW | DENY BLOCK ALLOW
        permit_on_first_permit | DENY DENY              | DENY DENY
        """)
    void aBatchDecidesAndRecordsOnlyWhatItAnswers(String semantic, String asked, String answered) {
        String entries = Splitter.on(' ')
                .splitToStream(asked)
                .map(verdict -> "{" + resource(ARGUMENTS.get(verdict)) + "}")
                .collect(joining(","));
        String trace = Web.newTraceId();

        var reply = post(
                MANY,
                "{%s,\"options\":{\"evaluations_semantic\":\"%s\"},\"evaluations\":[%s]}"
                        .formatted(defaults("bot"), semantic, entries),
                "traceparent=" + Web.traceparent(trace));

        JsonNode answers = reply.json().get("evaluations");
        assertThat(answers.valueStream().map(it -> it.at("/context/verdict").asString()))
                .isEqualTo(Splitter.on(' ').splitToList(answered));
        assertThat(answers).allSatisfy(it -> {
            String verdict = it.at("/context/verdict").asString();
            assertThat(it.get("decision").booleanValue()).isEqualTo(verdict.equals("ALLOW"));
            assertThat(it.at("/context/error/status").asInt(0)).isEqualTo(verdict.equals("BLOCK") ? 503 : 0);
        });
        assertThat(stage.recordsOf(trace)).hasSize(answers.size());
    }

    @Test
    void anEntryReplacesADefaultAndABadOneFailsAlone() {
        String head = "{" + defaults("bot") + "," + resource(Stage.DENIED);

        var batch = post(MANY, head + ",\"evaluations\":[{},{" + defaults("trial") + "},{\"action\":{}},7]}");
        var empty = post(MANY, head + ",\"evaluations\":[]}");

        assertThat(batch.json().get("evaluations"))
                .map(it -> it.at("/context/verdict").asString("")
                        + it.at("/context/error/status").asString(""))
                .containsExactly("DENY", "WOULD_DENY", "400", "400");
        assertThat(empty.json().at("/context/verdict").asString()).isEqualTo("DENY");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{WHO}",
                "{WHAT}",
                "{WHO,WHAT,WHAT}",
                "{WHO,WHAT,\"context\":1}",
                "{WHO,WHAT,\"evaluations\":{}}",
                "{WHO,WHAT,\"evaluations\":[{}],\"options\":{\"evaluations_semantic\":\"any\"}}"
            })
    void aMalformedRequestGets400(String body) {
        var reply = post(MANY, body.replace("WHAT", resource(Stage.ALLOWED)).replace("WHO", defaults("bot")));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.json().at("/context/error/message").asString()).isNotEmpty();
    }

    @Test
    void aBatchIsBoundedInEntriesAndInWhatItsDefaultsAddUpTo() {
        assertThat(batchOf(256, Stage.ALLOWED).json().findValues("decision"))
                .hasSize(256)
                .allMatch(JsonNode::booleanValue);
        assertThat(List.of(
                        batchOf(257, Stage.ALLOWED),
                        batchOf(5, "{\"n\":1,\"city\":\"" + "a".repeat(1 << 20) + "\"}"),
                        batchOf(1, "{\"n\":1,\"city\":\"" + "a".repeat(4 << 20) + "\"}")))
                .allSatisfy(reply -> {
                    assertThat(reply.status()).isEqualTo(413);
                    assertThat(reply.body()).contains("the limit of");
                });
    }

    private Caller.Reply batchOf(int entries, String arguments) {
        return post(
                MANY,
                "{%s,%s,\"evaluations\":%s}"
                        .formatted(defaults("bot"), resource(arguments), Collections.nCopies(entries, "{}")));
    }

    @Test
    void onlyTheMetadataAnswersWithoutAGatewaysCredential() {
        byte[] allowed = ("{" + defaults("bot") + "," + resource(Stage.ALLOWED) + "}").getBytes(UTF_8);

        JsonNode metadata = Web.send("GET", url("/.well-known/authzen-configuration"), new byte[0], List.of())
                .json();

        assertThat(metadata.get("policy_decision_point").asString()).isEqualTo(url("").toString());
        for (String key : List.of("access_evaluation_endpoint", "access_evaluations_endpoint")) {
            URI endpoint = URI.create(metadata.get(key).asString());
            String own = "Authorization=Bearer " + stage.credential;
            assertThat(List.of(
                            List.of(JSON),
                            List.of(JSON, "Authorization=Bearer " + stage.token("bot")),
                            List.of("Content-Type=text/plain", own),
                            List.of(JSON, own)))
                    .map(headers -> Web.send("POST", endpoint, allowed, headers).status())
                    .containsExactly(401, 401, 400, 200);
        }
    }

    @Order(Integer.MAX_VALUE)
    @ParameterizedTest
    @ValueSource(strings = {"gateway-decisions.json", "todo-decisions.json"})
    void theWorkingGroupsRequestsAreReadAndCarryNoToken(String name) throws Exception {
        Path file = Launcher.root().resolveSibling("shared/authzen/" + name);
        assumeTrue(Files.exists(file), "Skipped, since there is no " + file);
        JsonNode vectors = Json.TRUSTED.read(Files.readAllBytes(file));
        List<JsonNode> answers = new ArrayList<>();

        for (JsonNode vector : vectors.get("evaluation")) {
            answers.add(post(ONE, vector.get("request").toString()).json());
        }
        for (JsonNode vector : vectors.path("evaluations")) {
            JsonNode batch = post(MANY, vector.get("request").toString()).json().get("evaluations");
            assertThat(batch).hasSameSizeAs(vector.get("expected"));
            batch.forEach(answers::add);
        }

        assertThat(answers).isNotEmpty().allSatisfy(answer -> {
            assertThat(answer.get("decision").booleanValue()).isFalse();
            assertThat(answer.at("/context/refusal/httpStatus").asInt()).isEqualTo(401);
        });
    }

    /// The id names someone who may call, which must count for nothing.
    private String defaults(String agent) {
        return """
                "subject":{"type":"identity","id":"local/ann","properties":{"token":"%s"}},"action":{"name":"tools/call"}""".formatted(stage.token(agent));
    }

    private static String resource(String arguments) {
        return """
                "resource":{"type":"tool","id":"act","properties":{"server":"github","arguments":%s}}""".formatted(arguments);
    }

    private Caller.Reply post(String path, String body, String... headers) {
        var all = new ArrayList<>(List.of(JSON, "Authorization=Bearer " + stage.credential));
        all.addAll(List.of(headers));
        return Web.send("POST", url(path), body.getBytes(UTF_8), all);
    }

    private URI url(String path) {
        return URI.create(stage.instance.runtime().authzenUrl() + path);
    }
}
