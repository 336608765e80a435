package dev.xokepoint.e2e.fence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.rig.PdpUnderTest;
import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// One change of many Writes, whose catalog is killed before and after each of them.
///
/// The change swaps the subjects, the repository and the condition, and moves an expiry. So each mixture of the
/// two policies gives some call a verdict that neither gives.
final class BrokenChange {
    private static final int SUBJECTS = 110;

    private record Probe(String subject, String repo, int size) {
        String byOld() {
            return outcome("old", size < 10);
        }

        String byNew() {
            return outcome("new", size > 0);
        }

        private String outcome(String policy, boolean condition) {
            if (!subject.startsWith(policy) && !subject.startsWith("both")) {
                return "deny no_delegation";
            }
            if (!repo.equals(policy) && !repo.equals("both")) {
                return "deny resource_not_granted";
            }
            return condition ? "allow" : "deny condition_false";
        }
    }

    private final List<Probe> probes = new ArrayList<>();
    private final List<CompletableFuture<DecideResponse>> answers = new ArrayList<>();
    private final Company company;
    private final PdpUnderTest pdp;
    private final Rig rig;

    BrokenChange(Company company, PdpUnderTest pdp) {
        this.company = company;
        this.pdp = pdp;
        rig = company.rig;
        // The first and the last, by number and by spelling, land in different Writes.
        for (String subject : List.of("old0", "old99", "old109", "new0", "new99", "new109", "both", "both-renewed")) {
            for (String repo : List.of("old", "new", "both")) {
                List.of(0, 5, 99).forEach(size -> probes.add(new Probe(subject, repo, size)));
            }
        }
        apply("old", "args.size < 10", 2098);
        assertThat(company.outcomes(askAll()))
                .isEqualTo(probes.stream().map(Probe::byOld).toList());
    }

    private void apply(String policy, String condition, int year) {
        company.apply(
                "[{subject: corp/both}, {subject: corp/both-renewed, expires: %d-01-01T00:00:00Z}, %s]"
                        .formatted(year, Company.delegations(policy, SUBJECTS)),
                "[{server: git, tools: [push], resources: {repo: [both, %s]}, conditions: [{name: size, require: %s}]}]"
                        .formatted(policy, condition));
    }

    /// Returns how many Writes there were. Only the first catalog is told of the change.
    int killAtEachStep() throws Exception {
        int writes = 0;
        try (var proxy = new WriteProxy(rig.openFgaUrl())) {
            rig.killCatalog();
            Rig.awaitReady(rig.startCatalog(proxy.url()));
            var applied =
                    CompletableFuture.runAsync(() -> apply("new", "args.size > 0", 2099), Thread::startVirtualThread);
            for (boolean last = false; !last && writes < 10; writes++) {
                WriteProxy.Write lost = proxy.nextWrite();
                awaitPush();
                killAndAsk();
                rig.startCatalog(proxy.url());

                WriteProxy.Write again = proxy.nextWrite();
                assertThat(again.land()).isTrue();
                assertThat(lost.land()).as("A late Write is taken").isFalse();
                killAndAsk();
                last = again.isLast();
                if (!last) {
                    rig.startCatalog(proxy.url());
                }
            }
            assertThat(applied).isCompletedExceptionally();
        } finally {
            rig.killCatalog();
            Rig.awaitReady(rig.startCatalog(rig.openFgaUrl()));
        }
        return writes;
    }

    /// Lets the PDP find the restarted catalog, so that it also decides with the snapshot of this step.
    private void awaitPush() throws InterruptedException {
        Thread.sleep(Duration.ofMillis(700));
    }

    /// Answers that wait for the change to end are collected later.
    private void killAndAsk() {
        rig.killCatalog();
        var round = askAll();
        answers.addAll(round);
        round.get(probes.indexOf(new Probe("both", "both", 5))).join();
    }

    private List<CompletableFuture<DecideResponse>> askAll() {
        return probes.stream()
                .map(probe -> company.ask(pdp, probe.subject(), "push", probe.repo(), probe.size()))
                .toList();
    }

    void assertFinished() {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(company.outcomes(askAll()))
                        .isEqualTo(probes.stream().map(Probe::byNew).toList()));
    }

    void assertNoMixedVerdict() {
        List<String> outcomes = company.outcomes(answers);
        for (int i = 0; i < outcomes.size(); i++) {
            Probe probe = probes.get(i % probes.size());
            assertThat(outcomes.get(i))
                    .as("%s after kill %d", probe, i / probes.size() + 1)
                    .isIn(probe.byOld(), probe.byNew(), "block configuration_changed", "block deadline_exceeded");
        }
        assertThat(outcomes).as("Some calls met half a change").anyMatch(outcome -> outcome.startsWith("block"));
    }
}
