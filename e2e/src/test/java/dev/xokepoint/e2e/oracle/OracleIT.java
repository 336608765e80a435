package dev.xokepoint.e2e.oracle;

import static dev.xokepoint.e2e.rig.PdpUnderTest.SERVER;
import static dev.xokepoint.e2e.rig.PdpUnderTest.outcome;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.oracle.World.Agent;
import dev.xokepoint.e2e.oracle.World.Call;
import dev.xokepoint.e2e.oracle.World.Token;
import dev.xokepoint.e2e.oracle.World.Tool;
import dev.xokepoint.e2e.policy.CustomerStore;
import dev.xokepoint.e2e.rig.PdpUnderTest;
import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/// Holds the PDP to the [Reference] on 10,000 random cases, each in both modes. Every policy is applied over the
/// one before, so what a change leaves behind shows too.
class OracleIT {
    private static final long SEED = Long.getLong("oracle.seed", 1);
    private static final int POLICIES = 5;
    private static final int AGENTS = 200;
    private static final int TOKENS_EACH = 2;
    private static final int CALLS_EACH = 5;
    private static final int AT_ONCE = 120;

    private record Holder(int agent, Token token, String signed) {}

    private record Case(Holder holder, Call call) {}

    /// `input` is for the message of a failure.
    private record Answer<T>(Object input, T expected, T actual) {}

    private record Asked(Agent agent, Call call, String expected, DecideResponse response) {}

    private static final List<Asked> enforced = new ArrayList<>();
    private static final List<Asked> reported = new ArrayList<>();
    private static final List<Answer<List<String>>> lists = new ArrayList<>();
    private static List<Decision> enforcedRecords;
    private static List<Decision> reportedRecords;
    private static Instant now;
    private static Rig rig;

    @BeforeAll
    static void askEverything() throws Exception {
        rig = new Rig();
        now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        var tools =
                Stream.of(Tool.values()).map(tool -> new CountingServer.Tool(tool.word(), Spelling.SCHEMA, _ -> {}));
        try (var server = new CountingServer(tools.toArray(CountingServer.Tool[]::new));
                var corp = new Site();
                var partner = new Site();
                var store = new CustomerStore(rig.process("openfga").pid());
                var pdp = new PdpUnderTest(rig, Map.of(), InstantSource.fixed(now))) {
            var dice = new Dice(new Random(SEED), now);
            var writers = dice.writers();
            String sources = sources(corp, partner, store, writers);
            List<String> agents =
                    IntStream.range(0, AGENTS).mapToObj(i -> "agent" + i).toList();
            List<Holder> holders = new ArrayList<>();
            for (int i = 0; i < AGENTS * TOKENS_EACH; i++) {
                Token token = dice.token();
                var caller = (token.subject().startsWith("corp/") ? corp : partner)
                        .caller(
                                Rig.mcpUrl(SERVER),
                                Spelling.id(token.subject()),
                                agents.get(i / TOKENS_EACH),
                                Spelling.claims(token));
                holders.add(new Holder(i / TOKENS_EACH, token, caller.token()));
            }
            for (int policy = 0; policy < POLICIES; policy++) {
                World world = dice.world(agents, writers);
                List<Case> cases = new ArrayList<>();
                for (Holder holder : holders) {
                    Stream.generate(() -> new Case(holder, dice.call(holder.token())))
                            .limit(CALLS_EACH)
                            .forEach(cases::add);
                }
                for (boolean reportOnly : List.of(false, true)) {
                    rig.admin().apply(sources + Spelling.configuration(world, server.url(), reportOnly));
                    if (enforced.isEmpty()) {
                        var reviewed = Stream.of(Tool.values())
                                .filter(tool -> tool != Tool.UNREVIEWED)
                                .map(Tool::word);
                        rig.admin().post("servers/" + SERVER + "/review", Map.of("approve", reviewed.toList()));
                    }
                    change("suspensions", world);
                    ask(pdp, world, reportOnly, holders, cases);
                    change("suspensions/resume", world);
                }
            }
            enforcedRecords = rig.records(Lists.transform(enforced, Asked::response));
            reportedRecords = rig.records(Lists.transform(reported, Asked::response));
        }
    }

    /// Fills the customer's systems, and returns the part of the configuration that names them.
    private static String sources(Site corp, Site partner, CustomerStore store, Map<String, List<String>> writers)
            throws Exception {
        for (var writer : writers.entrySet()) {
            for (String repo : writer.getValue()) {
                store.setWriter(Spelling.id(writer.getKey()), repo, true);
            }
        }
        for (var item : World.Item.values()) {
            corp.serve("/items/" + item, exchange -> Site.answer(exchange, item.json.isEmpty() ? 404 : 200, item.json));
        }
        rig.admin().post("secrets", Map.of("name", "store", "value", CustomerStore.KEY));
        return """
                apiVersion: xokepoint/v1
                connections:
                  - {name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}
                  - {name: partner, issuer: "%2$s", jwksUri: "%2$s/keys"}
                stores:
                  - {name: app, url: "%3$s", storeId: %4$s, user: {corp: "user:{id}"}, auth: {bearerSecret: store}}
                facts:
                  - {name: item, url: "%1$s/items/{name}", params: {name: args.item}, timeout: 5s}
                """.formatted(corp.url(), partner.url(), store.url(), store.id());
    }

    private static void change(String route, World world) {
        world.suspended().forEach(subject -> rig.admin().post(route, Map.of("kind", "subject", "name", subject)));
    }

    private static void ask(PdpUnderTest pdp, World world, boolean reportOnly, List<Holder> holders, List<Case> cases) {
        Function<Holder, Reference> references =
                holder -> new Reference(world, world.agents().get(holder.agent()), reportOnly, holder.token(), now);
        (reportOnly ? reported : enforced).addAll(inBatches(cases, each -> {
            Reference reference = references.apply(each.holder());
            Call call = each.call();
            return pdp.decide(each.holder().signed(), call.tool().word(), Spelling.arguments(call))
                    .thenApply(response -> new Asked(reference.agent(), call, reference.decide(call), response));
        }));
        lists.addAll(inBatches(holders, holder -> {
            Reference reference = references.apply(holder);
            return pdp.list(holder.signed())
                    .thenApply(
                            names -> new Answer<>(List.of(reference.agent(), holder.token()), reference.list(), names));
        }));
    }

    private static <Q, A> List<A> inBatches(List<Q> questions, Function<Q, CompletableFuture<A>> ask) {
        List<A> answers = new ArrayList<>();
        for (List<Q> batch : Lists.partition(questions, AT_ONCE)) {
            batch.stream().map(ask).toList().forEach(answer -> answers.add(answer.join()));
        }
        return answers;
    }

    @AfterAll
    static void stop() throws Exception {
        rig.close();
    }

    private static <T> void assertAgree(Stream<Answer<T>> answers) {
        assertThat(answers.filter(answer -> !answer.expected().equals(answer.actual()))
                        .limit(3))
                .as("With seed %d", SEED)
                .isEmpty();
    }

    private static Stream<Answer<String>> answers(List<Asked> asked, List<Decision> records) {
        assertThat(Lists.transform(asked, each -> each.response().getVerdict()))
                .hasSize(10_000)
                .isEqualTo(Lists.transform(records, Decision::getVerdict));
        return IntStream.range(0, asked.size())
                .mapToObj(i -> new Answer<>(
                        List.of(asked.get(i), records.get(i).getDetail()),
                        asked.get(i).expected(),
                        outcome(records.get(i))));
    }

    @Test
    void verdictsAndReasonsAgreeWithTheReference() {
        assertAgree(answers(enforced, enforcedRecords));
        assertAgree(answers(reported, reportedRecords));
    }

    @Test
    void listsAgreeWithTheReference() {
        assertAgree(lists.stream());
        assertThat(lists.stream().map(Answer::actual).distinct())
                .hasSizeGreaterThan(20)
                .contains(List.of());
    }

    @Test
    void reportOnlyOnlySoftensTheLastThreeSteps() {
        assertAgree(IntStream.range(0, enforced.size()).mapToObj(i -> {
            String softened = outcome(enforcedRecords.get(i))
                    .replaceFirst("^deny (no_grant|resource_not_granted|condition_false)$", "would_deny $1");
            return new Answer<>(
                    enforced.get(i),
                    softened + path(enforcedRecords.get(i)),
                    outcome(reportedRecords.get(i)) + path(reportedRecords.get(i)));
        }));
    }

    private static List<String> path(Decision decision) {
        return Lists.transform(decision.getPathList(), step -> step.getKind() + " " + step.getResult());
    }

    @Test
    void everyOutcomeOccursOften() {
        Map<String, Long> counts = Stream.concat(enforcedRecords.stream(), reportedRecords.stream())
                .collect(groupingBy(PdpUnderTest::outcome, counting()));

        assertThat(counts)
                .containsOnlyKeys(
                        "allow",
                        "deny agent_disabled",
                        "deny tool_not_approved",
                        "deny invalid_arguments",
                        "deny suspended",
                        "deny no_delegation",
                        "deny outside_token_scope",
                        "deny subject_not_entitled",
                        "deny no_grant",
                        "deny resource_not_granted",
                        "deny condition_false",
                        "would_deny no_grant",
                        "would_deny resource_not_granted",
                        "would_deny condition_false",
                        "block openfga_unavailable",
                        "block fact_unavailable",
                        "block expression_failed")
                .allSatisfy((outcome, count) -> assertThat(count).as(outcome).isGreaterThan(50));
    }
}
