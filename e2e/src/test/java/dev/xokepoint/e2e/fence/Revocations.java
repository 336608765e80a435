package dev.xokepoint.e2e.fence;

import static dev.xokepoint.proto.pdp.v1.Verdict.VERDICT_ALLOW;
import static dev.xokepoint.proto.pdp.v1.Verdict.VERDICT_DENY;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.xokepoint.e2e.rig.PdpUnderTest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/// Revokes delegations one by one, under two busy PDPs that get no pushes, and counts the stale ALLOWs: those of
/// calls that began after the revocation had returned. Both PDPs allow each subject shortly before.
final class Revocations implements AutoCloseable {
    /// They delegate again when all have revoked, which spares the signing of tokens.
    private static final int SUBJECTS = 100;

    final PdpProxy proxy;
    final List<PdpUnderTest> pdps;

    private final Company company;
    private final AtomicInteger stale = new AtomicInteger();

    /// The subjects below this have revoked.
    private volatile int revoked;

    Revocations(Company company) throws IOException {
        this.company = company;
        delegateAll();
        proxy = new PdpProxy(company.rig);
        pdps = List.of(company.pdp(proxy.settings()), company.pdp(proxy.settings()));
        assertThat(verdicts(ask("stays0"))).containsOnly(VERDICT_ALLOW);
        proxy.cutPushes();
    }

    private void delegateAll() {
        revoked = 0;
        company.apply(
                "[" + Company.delegations("stays", 1) + ", " + Company.delegations("user", SUBJECTS) + "]",
                "[{server: git, tools: [push], resources: {repo: [web]}}]");
    }

    int staleAllowsIn(int revocations) {
        for (int left = revocations; left > 0; left -= SUBJECTS) {
            if (revoked > 0) {
                delegateAll();
            }
            try (var _ = new Load(Duration.ofMillis(20), this::askAroundTheNext)) {
                revoke(Math.min(left, SUBJECTS));
            }
        }
        return stale.get();
    }

    private void revoke(int subjects) {
        List<CompletableFuture<DecideResponse>> after = new ArrayList<>();
        for (var few : Lists.partition(IntStream.range(0, subjects).boxed().toList(), 10)) {
            var before = few.stream().flatMap(i -> ask("user" + i).stream()).toList();
            assertThat(verdicts(before)).containsOnly(VERDICT_ALLOW);
            for (int i : few) {
                company.rig.admin().post("delegations/revoke", Map.of("agent", "bot", "subject", "corp/user" + i));
                revoked = i + 1;
                after.addAll(ask("user" + i));
            }
        }
        judgeRevoked(after);
    }

    /// Keeps calls in flight while each revocation lands.
    private void askAroundTheNext() {
        int next = revoked;
        var before = IntStream.range(Math.max(0, next - 1), next)
                .mapToObj(i -> ask("user" + i))
                .toList();
        var during = ask("user" + next);
        var stays = ask("stays0");
        before.forEach(this::judgeRevoked);
        assertThat(verdicts(during)).isSubsetOf(VERDICT_ALLOW, VERDICT_DENY);
        assertThat(verdicts(stays)).containsOnly(VERDICT_ALLOW);
    }

    private void judgeRevoked(List<CompletableFuture<DecideResponse>> answers) {
        for (Verdict verdict : verdicts(answers)) {
            assertThat(verdict).isIn(VERDICT_ALLOW, VERDICT_DENY);
            stale.addAndGet(verdict == VERDICT_ALLOW ? 1 : 0);
        }
    }

    List<CompletableFuture<DecideResponse>> ask(String subject) {
        return pdps.stream()
                .map(pdp -> company.ask(pdp, subject, "push", "web", 1))
                .toList();
    }

    static List<Verdict> verdicts(List<CompletableFuture<DecideResponse>> answers) {
        return answers.stream().map(answer -> answer.join().getVerdict()).toList();
    }

    @Override
    public void close() {
        pdps.forEach(PdpUnderTest::close);
        proxy.close();
    }
}
