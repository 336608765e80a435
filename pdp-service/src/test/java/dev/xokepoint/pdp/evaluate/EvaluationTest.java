package dev.xokepoint.pdp.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Condition;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Grant;
import dev.xokepoint.proto.catalog.v1.Mapping;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.snapshots.Snapshot;
import dev.xokepoint.tokens.Caller;
import dev.xokepoint.tokens.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvaluationTest {
    private enum Is {
        TRUE,
        FALSE,
        UNDECIDED
    }

    private static final Policy POLICY = policy();

    private static Policy policy() {
        var grant = Grant.newBuilder()
                .setServer("s")
                .setTool("t")
                .addConditions(Condition.newBuilder().setName("first").setRequire("args.first"))
                .addConditions(Condition.newBuilder().setName("second").setRequire("args.second"));
        var agent = Agent.newBuilder().setEnabled(true).addGrants(grant);
        var parts = Stream.of(
                Part.newBuilder()
                        .setServer(Server.newBuilder()
                                .setName("s")
                                .setEnabled(true)
                                .addRecordArgs("repo")),
                Part.newBuilder()
                        .setTool(Tool.newBuilder()
                                .setServer("s")
                                .setName("t")
                                .setVersion("v1")
                                .setDefinitionJson(ByteString.copyFromUtf8("{\"inputSchema\":{}}"))
                                .addMappings(
                                        Mapping.newBuilder().setType("repo").setId("args.repo"))),
                Part.newBuilder().setAgent(agent.setName("enforce")),
                Part.newBuilder().setAgent(agent.setName("report").setReportOnly(true)));
        return new Policy(new Snapshot(parts.map(Part.Builder::build).toList()), null);
    }

    private static Judgement judge(String agent, String arguments, String version, Map<String, Is> relations) {
        var local = Connection.newBuilder().setName("local").setEnabled(true).build();
        var caller = new Caller(
                local, local, "local/ann", List.of(), agent, "", List.of("/mcp/s"), Scope.WHOLE, Instant.MAX, Map.of());
        var call = new Call(caller, "s", "t", ByteString.copyFromUtf8(arguments), version, Instant.EPOCH);
        Relations store = relation -> relations.get(relation.relation()) == Is.UNDECIDED
                ? CompletableFuture.failedFuture(new IllegalStateException("down"))
                : CompletableFuture.completedFuture(relations.get(relation.relation()) == Is.TRUE);
        return Evaluation.judge(POLICY, call, new Limits(Json.TRUSTED, 2), new Sources(store, null, Runnable::run))
                .join();
    }

    /// The rules, as plainly as they can be said.
    private static String expected(Is delegation, Is grant, Is resource, Is first, Is second, String denial) {
        if (delegation != Is.TRUE) {
            return delegation == Is.FALSE ? "deny no_delegation" : "block openfga_unavailable";
        }
        if (grant != Is.TRUE) {
            return grant == Is.FALSE ? denial + " no_grant" : "block openfga_unavailable";
        }
        if (resource == Is.UNDECIDED) {
            return "block openfga_unavailable";
        }
        if (first == Is.UNDECIDED || second == Is.UNDECIDED) {
            return "block expression_failed";
        }
        if (resource == Is.FALSE) {
            return denial + " resource_not_granted";
        }
        return first == Is.TRUE && second == Is.TRUE ? "allow unspecified" : denial + " condition_false";
    }

    @Test
    void everyCombinationOfStepsFollowsTheRulesInBothModes() {
        List<String> json = List.of("true", "false", "null");
        for (int n = 0; n < 243; n++) {
            Is[] is = Stream.of(1, 3, 9, 27, 81).map(digitOf(n)).toArray(Is[]::new);
            var relations = Map.of("delegator", is[0], "caller", is[1], "grantee", is[2]);
            String arguments = "{\"repo\":\"r\",\"first\":%s,\"second\":%s}"
                    .formatted(
                            json.get(List.of(Is.values()).indexOf(is[3])),
                            json.get(List.of(Is.values()).indexOf(is[4])));

            Judgement enforced = judge("enforce", arguments, "v1", relations);
            Judgement reported = judge("report", arguments, "v1", relations);

            assertThat(words(enforced)).isEqualTo(expected(is[0], is[1], is[2], is[3], is[4], "deny"));
            assertThat(words(reported)).isEqualTo(expected(is[0], is[1], is[2], is[3], is[4], "would_deny"));
            assertThat(results(reported)).hasSize(9).isEqualTo(results(enforced));
        }
    }

    private static Function<Integer, Is> digitOf(int n) {
        return place -> Is.values()[n / place % 3];
    }

    private static String words(Judgement judgement) {
        return Words.of(judgement.verdict()) + " " + Words.of(judgement.reason());
    }

    private static List<String> results(Judgement judgement) {
        return judgement.path().stream().map(step -> Words.of(step.getResult())).toList();
    }

    @Test
    void reportOnlyForgivesNothingBeforeThePolicy() {
        assertThat(words(judge("report", "{\"repo\":\"r\"}", "v0", Map.of()))).isEqualTo("block configuration_changed");
        assertThat(words(judge("report", "{}", "v1", Map.of()))).isEqualTo("deny invalid_arguments");
        assertThat(judge("report", "{\"repo\":[\"a\",\"b\",\"c\"]}", "v1", Map.of())
                        .detail())
                .contains("limit of 2");
    }

    @Test
    void onlyNamedArgumentsAreKept() {
        assertThat(judge("enforce", "{\"repo\":\"r\",\"secret\":1}", "v1", Map.of())
                        .recordedArgumentsJson())
                .isEqualTo("{\"repo\":\"r\"}");
    }
}
