package dev.xokepoint.pdp.replay;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.xokepoint.json.Json;
import dev.xokepoint.pdp.evaluate.Judgement;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.evaluate.Outside;
import dev.xokepoint.pdp.offline.OfflinePdp;
import dev.xokepoint.pdp.offline.SupposedToken;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Condition;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Fact;
import dev.xokepoint.proto.catalog.v1.Grant;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Mapping;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Store;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.proto.simulation.v1.Draft;
import dev.xokepoint.proto.simulation.v1.RecordedCall;
import dev.xokepoint.records.Micros;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/// A replay sees only a call's record. Whenever it names a verdict, the whole call must get that one.
class ReplayTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Limits LIMITS = new Limits(Json.TRUSTED, 10);
    private static final List<String> CONDITIONS = List.of(
            "args.n > 1", "args.n > 3", "facts.flag", "subject.claims.level > 1", "'corp/eng' in subject.groups");

    private final Random random = new Random(6);

    @Test
    void aVerdictIsTheOneThatTheWholeCallWouldGet() throws Exception {
        Map<Verdict, Integer> told = new EnumMap<>(Verdict.class);
        for (int round = 0; round < 60; round++) {
            Rules then = rules();
            Rules draft = round % 6 == 0 ? then : rules();
            var replay = new Replay(draft.draft(), LIMITS);
            OfflinePdp before = then.pdp();
            OfflinePdp after = draft.pdp();
            for (int i = 0; i < 20; i++) {
                WholeCall call = call();
                Verdict replayed = replay.judge(recorded(call, call.judge(before), then, draft))
                        .getVerdict();
                told.merge(replayed, 1, Integer::sum);
                if (replayed != Verdict.VERDICT_UNSPECIFIED || draft.equals(then)) {
                    assertThat(replayed)
                            .as("%s, from %s to %s", call, then, draft)
                            .isEqualTo(call.judge(after).verdict());
                }
            }
        }
        assertThat(told).hasSize(4).allSatisfy((_, count) -> assertThat(count).isGreaterThan(50));
    }

    private static RecordedCall recorded(WholeCall call, Judgement judged, Rules then, Rules draft) {
        boolean sameMapping = then.mapping().equals(draft.mapping());
        return RecordedCall.newBuilder()
                .setDecision(Decision.newBuilder()
                        .setTimeMicros(Micros.of(NOW))
                        .setSubject("corp/ann")
                        .addAllGroups(call.groups())
                        .setServer("git")
                        .setTool("push")
                        .setVerdict(judged.verdict())
                        .setReason(judged.reason())
                        .addAllPath(judged.path())
                        .addAllResources(judged.resources())
                        .setRecordedArgumentsJson(judged.recordedArgumentsJson()))
                .setClient("bot")
                .setSameConnection(true)
                .setSameSchema(then.maximum() == draft.maximum())
                .setSameMappings(sameMapping)
                .addAllSameTypes(sameMapping ? List.of("repo") : List.of())
                .addAllKeptArguments(then.recordArgs())
                .setSameSubjectChecks(sameMapping && then.checked() == draft.checked())
                .setSameUsers(true)
                .addAllSameConditions(then.grant().getConditionsList())
                .build();
    }

    private WholeCall call() {
        return new WholeCall(
                "{\"a\":\"r%d\",\"b\":\"r%d\",\"n\":%d}"
                        .formatted(random.nextInt(2), random.nextInt(2), random.nextInt(7)),
                some(List.of("corp/eng"), 2),
                random.nextInt(4),
                random.nextBoolean());
    }

    private Rules rules() {
        return new Rules(
                random.nextInt(3) == 0,
                random.nextInt(4) > 0,
                random.nextInt(8) > 0,
                random.nextInt(4) > 0 ? "args.a" : "args.b",
                random.nextInt(4) == 0,
                random.nextInt(5) > 0 ? 5 : 6,
                random.nextInt(3) > 0 ? List.of("r0", "r1") : List.of("r0"),
                some(CONDITIONS, 6),
                some(List.of("a", "b", "n"), 2));
    }

    private List<String> some(List<String> all, int oneIn) {
        return all.stream().filter(_ -> random.nextInt(oneIn) == 0).toList();
    }

    private record WholeCall(String arguments, List<String> groups, int level, boolean flag) implements Outside {
        Judgement judge(OfflinePdp pdp) throws SupposedToken.ContradictionException {
            var claims = Json.TRUSTED.mapper().createObjectNode().put("level", level);
            var token = new SupposedToken("corp/ann", groups, claims, "bot");
            return pdp.judge(token, "git", "push", arguments.getBytes(StandardCharsets.UTF_8), NOW, this);
        }

        @Override
        public CompletableFuture<Object> fact(Fact fact, URI url) {
            return completedFuture(flag);
        }

        @Override
        public CompletableFuture<List<String>> lacking(SubjectCheck check) {
            return completedFuture(
                    check.objects().stream().filter("repo:r1"::equals).toList());
        }
    }

    private record Rules(
            boolean reportOnly,
            boolean delegated,
            boolean granted,
            String mapping,
            boolean checked,
            int maximum,
            List<String> repos,
            List<String> conditions,
            List<String> recordArgs) {
        OfflinePdp pdp() {
            return new OfflinePdp(
                    parts(), relations().stream().collect(Collectors.toMap(it -> it, _ -> Instant.MAX)), LIMITS);
        }

        Draft draft() {
            var draft = Draft.newBuilder().addAllParts(parts());
            relations()
                    .forEach(held -> draft.addRelationsBuilder()
                            .setUser(held.user())
                            .setRelation(held.relation())
                            .setObject(held.object()));
            return draft.build();
        }

        private List<Relation> relations() {
            List<Relation> held = new ArrayList<>(List.of(Relation.groupDelegation("corp/eng", "bot")));
            if (delegated) {
                held.add(Relation.delegation("corp/ann", "bot"));
            }
            if (granted) {
                held.add(Relation.grant("bot", "git", "push"));
            }
            repos.forEach(repo -> held.add(Relation.resource("bot", "git", "push", "repo", repo)));
            return held;
        }

        Grant grant() {
            var grant = Grant.newBuilder().setServer("git").setTool("push");
            conditions.forEach(source -> grant.addConditions(Condition.newBuilder()
                    .setName("c" + CONDITIONS.indexOf(source))
                    .setRequire(source)));
            return grant.build();
        }

        private List<Part> parts() {
            var repo = Mapping.newBuilder().setType("repo").setId(mapping);
            if (checked) {
                repo.getSubjectCheckBuilder().setStore("app").setRelation("writer");
            }
            String definition = "{\"inputSchema\":{\"properties\":{\"n\":{\"maximum\":" + maximum + "}}}}";
            return List.of(
                    Part.newBuilder()
                            .setInstallation(Installation.newBuilder().setPublicUrl("https://gateway.example"))
                            .build(),
                    Part.newBuilder()
                            .setConnection(Connection.newBuilder()
                                    .setName("corp")
                                    .setEnabled(true)
                                    .setIssuer("https://idp.example")
                                    .setSubjectClaim("sub")
                                    .setAgentClaim("azp")
                                    .setGroupsClaim("groups"))
                            .build(),
                    Part.newBuilder()
                            .setFact(Fact.newBuilder().setName("flag").setUrl("https://facts.example/flag"))
                            .build(),
                    Part.newBuilder()
                            .setStore(Store.newBuilder().setName("app").putUser("corp", "user:{id}"))
                            .build(),
                    Part.newBuilder()
                            .setServer(Server.newBuilder()
                                    .setName("git")
                                    .setEnabled(true)
                                    .addAllRecordArgs(recordArgs))
                            .build(),
                    Part.newBuilder()
                            .setTool(Tool.newBuilder()
                                    .setServer("git")
                                    .setName("push")
                                    .setDefinitionJson(ByteString.copyFromUtf8(definition))
                                    .addMappings(repo))
                            .build(),
                    Part.newBuilder()
                            .setAgent(Agent.newBuilder()
                                    .setName("bot")
                                    .setEnabled(true)
                                    .setReportOnly(reportOnly)
                                    .putClients("corp", "bot")
                                    .addDelegatingGroups("corp/eng")
                                    .addGrants(grant()))
                            .build());
        }
    }
}
