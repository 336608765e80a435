package dev.xokepoint.e2e.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.audit.store.Store;
import dev.xokepoint.audit.tally.Problems;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Effort;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.ListProblemsRequest;
import dev.xokepoint.proto.audit.v1.Problem;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/// The trail, its tallies and its export stay whole while one process after another is killed under load.
@ExtendWith(LogsOnFailure.class)
class CrashIT {
    private static final List<String> VICTIMS = List.of("audit", "postgres", "pdp", "pep");
    private static final int KILLS = Effort.of(4, 20);

    private static Siem siem;
    private static Instance instance;

    @BeforeAll
    static void start() throws Exception {
        siem = new Siem();
        instance = siem.watch(Instance.builder().split()).start();
    }

    @AfterAll
    static void stop() {
        instance.close();
        siem.close();
    }

    @Test
    void everyCallThatRanHasOneDecision() throws Exception {
        var admin = new Admin(instance);
        try (var calls = new NumberedCalls()) {
            calls.permit(admin);
            calls.start(admin.caller("ann", "bot", "git"));
            for (int kill = 0; kill < KILLS; kill++) {
                calls.awaitMoreRuns(100);
                String victim = VICTIMS.get(kill % VICTIMS.size());
                long pid = instance.pid(victim);
                instance.signal(victim, "KILL");
                await().atMost(Duration.ofSeconds(30)).until(() -> instance.pid(victim) != pid);
            }
            calls.awaitMoreRuns(100);
            calls.stop();

            calls.assertEachRunHasOneDecision(instance.data());
        }
        assertThat(admin.run("audit", "verify")).startsWith("The trail is intact");

        try (var store = new Store(Trail.database(instance))) {
            await().atMost(Duration.ofSeconds(60)).untilAsserted(() -> {
                Map<String, Decision> told = Trail.decisions(instance.data());
                var tallied = store.transaction(
                        database -> Problems.list(database, ListProblemsRequest.getDefaultInstance()));
                assertThat(tallied.getProblemsList().stream()
                                .filter(problem -> problem.getOutcomeValue() == 0)
                                .collect(Collectors.toMap(Problem::getReason, Problem::getCalls, Long::sum)))
                        .containsKeys(Reason.REASON_TOOL_NOT_APPROVED, Reason.REASON_PDP_UNAVAILABLE)
                        .isEqualTo(told.values().stream()
                                .filter(call -> call.getVerdict() != Verdict.VERDICT_ALLOW)
                                .collect(Collectors.toMap(
                                        Decision::getReason, call -> 1 + call.getUnsampled(), Long::sum)));
                assertThat(told.keySet())
                        .filteredOn(code ->
                                !siem.logs.containsKey(code + "/decision") && !siem.logs.containsKey(code + "/refusal"))
                        .isEmpty();
            });
        }
    }
}
