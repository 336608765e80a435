package dev.xokepoint.e2e.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.audit.commit.Expiry;
import dev.xokepoint.audit.commit.Writer;
import dev.xokepoint.audit.lookup.Search;
import dev.xokepoint.audit.store.Keys;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.audit.tally.Problems;
import dev.xokepoint.audit.tally.Tallier;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Filter;
import dev.xokepoint.proto.audit.v1.ListProblemsRequest;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Problem;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.SearchRequest;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.Micros;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Trace;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/// The tally and the export, with this test as a second audit process. Last, the same instance runs out of disk.
@ExtendWith(LogsOnFailure.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FollowersIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static Siem siem;
    private static Instance instance;
    private static Store store;
    private static Writer writer;
    private static Tallier tallier;

    @BeforeAll
    static void start() throws Exception {
        siem = new Siem();
        instance = siem.watch(Instance.builder()).start();
        var database = Trail.database(instance);
        store = new Store(database);
        writer = Writer.start(database, new Seals(Trail.key(instance)), InstantSource.system(), _ -> {});
        tallier = new Tallier(store);
    }

    @AfterAll
    static void stop() {
        writer.close();
        store.close();
        instance.close();
        siem.close();
    }

    private static Decision.Builder call(String agent, Reason reason) {
        var code = ReferenceCode.mint();
        var call = Decisions.begin(code, Trace.of("", code), Instant.now(), "", "git", "push")
                .setAgent(agent);
        return reason == Reason.REASON_UNSPECIFIED
                ? call.setVerdict(Verdict.VERDICT_ALLOW)
                : Decisions.refuse(call, reason, "");
    }

    private static Entries.Builder entries() {
        return Entries.newBuilder();
    }

    /// Returns once it is counted.
    private static void commit(Entries.Builder entries) {
        writer.write(entries.build(), () -> false).join();
        await().pollDelay(Duration.ZERO).atMost(PATIENCE).until(() -> {
            tallier.countOn();
            return Trail.number(
                            instance,
                            "select count(*) from audit.commits, audit.bookmarks where reader = 'tally' and id > reached")
                    == 0;
        });
    }

    private static List<Problem> problems(String agent, Instant since) {
        var request = ListProblemsRequest.newBuilder()
                .setAgent(agent)
                .setSinceMicros(Micros.of(since))
                .build();
        return store.transaction(database -> Problems.list(database, request)).getProblemsList();
    }

    private static Map<String, String> exported(String uid) {
        await().atMost(PATIENCE).until(() -> siem.logs.containsKey(uid));
        return Siem.texts(siem.logs.get(uid));
    }

    @Order(1)
    @Test
    void aCallCountsOnceAsWhatItsAgentWasTold() {
        Decision early = call("late", Reason.REASON_NO_GRANT).build();
        Decision late = call("late", Reason.REASON_NO_GRANT).build();
        Decision allowed = call("late", Reason.REASON_UNSPECIFIED).build();
        var reports = entries()
                .addOutcomes(Outcome.newBuilder()
                        .setReferenceCode(allowed.getReferenceCode())
                        .setKind(Outcome.Kind.KIND_TIMED_OUT));
        Stream.of(early, late)
                .forEach(each ->
                        reports.addRefusals(Decisions.refuse(each.toBuilder(), Reason.REASON_AUDIT_UNAVAILABLE, "")));

        commit(entries().addDecisions(early).addDecisions(allowed));
        commit(reports);
        commit(reports);
        commit(entries().addDecisions(late));

        assertThat(problems("", Instant.EPOCH))
                .extracting(
                        Problem::getReason,
                        Problem::getOutcome,
                        Problem::getTool,
                        Problem::getCalls,
                        Problem::getReferenceCode)
                .containsExactly(
                        tuple(
                                Reason.REASON_AUDIT_UNAVAILABLE,
                                Outcome.Kind.KIND_UNSPECIFIED,
                                "",
                                2L,
                                late.getReferenceCode()),
                        tuple(
                                Reason.REASON_UNSPECIFIED,
                                Outcome.Kind.KIND_TIMED_OUT,
                                "push",
                                1L,
                                allowed.getReferenceCode()));
        String outcome = allowed.getReferenceCode() + "/outcome";
        assertThat(exported(outcome))
                .containsEntry("xokepoint.outcome", "timed_out")
                .containsEntry("xokepoint.agent", "late");
        assertThat(HexFormat.of().formatHex(siem.logs.get(outcome).getTraceId().toByteArray()))
                .isEqualTo(allowed.getTraceId());
    }

    @Order(2)
    @Test
    void inventedNamesMakeFewGroups() {
        for (int round = 0; round < 2; round++) {
            var refusals = entries();
            for (int i = 0; i < 300; i++) {
                refusals.addRefusals(call("inventor", Reason.REASON_TOOL_NOT_APPROVED)
                        .setTimeMicros(1)
                        .setTool("\0" + round + "é".repeat(200) + i));
            }
            commit(refusals);
        }

        assertThat(problems("inventor", Instant.EPOCH))
                .hasSize(51)
                .first()
                .extracting(Problem::getTool, Problem::getCalls)
                .containsExactly("…", 550L);
    }

    @Order(2)
    @Test
    void aCollectorThatIsDownOrStingyLosesNothing() {
        var change = Change.newBuilder()
                .setReferenceCode(ReferenceCode.mint().toString())
                .setWho("local/root");
        IntStream.range(0, 1000).forEach(_ -> change.addStepsBuilder().setDetail("long".repeat(100)));
        Decision next = call("patient", Reason.REASON_NO_GRANT).build();
        siem.down = true;
        commit(entries().addChanges(change));
        commit(entries().addDecisions(next));
        await().atMost(PATIENCE).until(() -> instance.logs().contains("Cannot export records"));
        siem.down = false;

        assertThat(exported(change.getReferenceCode() + "/change"))
                .containsEntry("xokepoint.subject", "local/root")
                .containsKey("xokepoint.shortened");
        assertThat(exported(next.getReferenceCode() + "/decision"))
                .containsEntry("xokepoint.reason", "no_grant")
                .doesNotContainKey("xokepoint.shortened");
    }

    @Order(3)
    @Test
    void aCommitThatAppearsLateIsNotPassedOver() throws Exception {
        Decision slow = call("slow", Reason.REASON_NO_GRANT).build();
        try (var held = Trail.connect(instance);
                var insert = held.prepareStatement(
                        "insert into audit.commits values (default, now(), ?, ?, gen_random_uuid(), 1, '', '', '')")) {
            held.setAutoCommit(false);
            insert.setObject(1, Keys.of(entries().addDecisions(slow).build()));
            insert.setBytes(2, entries().addDecisions(slow).build().toByteArray());
            insert.executeUpdate();
            writer.write(
                            entries()
                                    .addDecisions(call("slow", Reason.REASON_NO_GRANT))
                                    .build(),
                            () -> false)
                    .join();
            tallier.countOn();
            held.commit();
            commit(entries());

            assertThat(problems("slow", Instant.EPOCH))
                    .extracting(Problem::getCalls)
                    .containsExactly(2L);
            assertThat(exported(slow.getReferenceCode() + "/decision")).containsEntry("xokepoint.agent", "slow");
            held.createStatement().execute("delete from audit.commits where seal = ''");
            held.commit();
        }
    }

    @Order(3)
    @Test
    void aLongReadHoldsUpNoNewMonth() throws Exception {
        try (var reader = Trail.connect(instance);
                var opener = Trail.connect(instance)) {
            reader.setAutoCommit(false);
            reader.createStatement().execute("select count(*) from audit.commits");

            opener.createStatement()
                    .execute("set lock_timeout = '2s'; set search_path = audit; select open_month('2001-02-03')");
        }
        assertThat(Trail.number(instance, "select count(to_regclass('audit.commits_2001_02_keys_idx'))"))
                .isOne();
    }

    @Order(4)
    @Test
    void anyRangeIsCountedAndRetentionCutsIt() {
        var random = new Random(6);
        Instant now = Instant.now().truncatedTo(ChronoUnit.HOURS);
        List<Instant> times = Stream.generate(() -> now.minusSeconds((long) Math.pow(8e6, random.nextDouble())))
                .limit(300)
                .toList();
        var calls = entries();
        times.forEach(
                time -> calls.addDecisions(call("old", Reason.REASON_NO_GRANT).setTimeMicros(Micros.of(time))));
        commit(calls);

        for (Instant time : times.subList(0, 40)) {
            Instant since = time.truncatedTo(
                    time.isAfter(now.minus(Duration.ofDays(1))) ? ChronoUnit.MINUTES : ChronoUnit.HOURS);
            assertThat(problems("old", since))
                    .extracting(Problem::getCalls)
                    .containsExactly(
                            times.stream().filter(each -> !each.isBefore(since)).count());
        }
        new Expiry(store, new Seals("unused"), () -> now, Optional.of(Duration.ofDays(3)), Optional.empty()).run();

        assertThat(problems("old", Instant.EPOCH))
                .extracting(Problem::getCalls)
                .containsExactly(times.stream()
                        .filter(each -> !each.isBefore(now.minus(Duration.ofDays(3))))
                        .count());
        assertThat(problems("inventor", Instant.EPOCH)).isEmpty();
    }

    @Order(4)
    @Test
    void aSearchThatReadsMuchForLittleAnswersInShortPages() {
        commit(entries().addDecisions(call("rare", Reason.REASON_NO_GRANT)));
        for (int i = 0; i < 600; i++) {
            writer.write(
                            entries()
                                    .addDecisions(call("common", Reason.REASON_NO_GRANT))
                                    .build(),
                            () -> false)
                    .join();
        }
        // By now only the index of keys finds it.
        assertThat(instance.cli("audit", "search", "--json", "--agent", "rare").jsonLines())
                .hasSize(1);
        for (int i = 0; i < 3; i++) {
            var others = entries().addDecisions(call("rare", Reason.REASON_CONDITION_FALSE));
            IntStream.range(0, 8000).forEach(_ -> others.addDecisions(call("common", Reason.REASON_NO_GRANT)));
            commit(others);
        }
        var request = SearchRequest.newBuilder()
                .setFilter(Filter.newBuilder().setAgent("rare").setReason(Reason.REASON_NO_GRANT))
                .build();

        var first = store.transaction(database -> Search.page(database, request));

        assertThat(first.getRecordsList()).isEmpty();
        assertThat(first.hasNext()).isTrue();
        assertThat(instance.cli("audit", "search", "--json", "--agent", "rare", "--reason", "no_grant")
                        .jsonLines())
                .hasSize(1);
    }

    @Order(4)
    @Test
    void aWriterThatFailedFindsOutByItselfThatItCanCommit() throws Exception {
        try (var database = Trail.connect(instance);
                var sql = database.createStatement()) {
            sql.execute("alter table audit.commits add constraint closed check (false) not valid");
            try {
                assertThat(writer.write(entries().build(), () -> false)).failsWithin(PATIENCE);
                assertThat(writer.probe()).failsWithin(PATIENCE);
            } finally {
                sql.execute("alter table audit.commits drop constraint closed");
            }
        }

        assertThat(writer.probe()).succeedsWithin(PATIENCE);
        assertThat(instance.cli("audit", "verify").ok()).startsWith("The trail is intact");
    }

    private static String readiness() throws Exception {
        var url = URI.create(instance.runtime().operationsUrls().get("audit") + "/health/readiness");
        try (var http = HttpClient.newHttpClient()) {
            return http.send(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString())
                    .body();
        }
    }

    @Order(5)
    @Test
    void aFullDiskBlocksAndLosesNothing() throws Exception {
        assumeTrue(SmallDisk.isPossible(), "It needs Linux's user namespaces");
        var admin = new Admin(instance);
        instance.stop();
        try (var disk = new SmallDisk(instance);
                var calls = new NumberedCalls()) {
            calls.permit(admin);
            Caller ann = admin.caller("ann", "bot", "git");
            calls.start(ann);
            calls.awaitMoreRuns(100);

            disk.fill();
            String blocked = await().atMost(PATIENCE)
                    .until(() -> calls.call(ann), reply -> reply.status() == 503)
                    .referenceCode();
            await().atMost(PATIENCE).until(() -> instance.logs().contains("No space left on device"));
            await().atMost(PATIENCE).until(() -> readiness().contains("commits: "));
            disk.free();
            await().atMost(PATIENCE).until(() -> readiness().contains("\"UP\""));
            calls.awaitMoreRuns(100);
            calls.stop();

            calls.assertEachRunHasOneDecision(disk.data());
            assertThat(admin.explain(blocked).get("verdict").asString()).isEqualTo("BLOCK");
            assertThat(admin.run("audit", "verify")).startsWith("The trail is intact");
        }
    }
}
