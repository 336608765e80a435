package dev.xokepoint.e2e.lifecycle;

import static dev.xokepoint.e2e.lifecycle.DemoCalls.createIssue;
import static dev.xokepoint.e2e.lifecycle.DemoCalls.token;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "split: {0}")
@ValueSource(booleans = {false, true})
@ExtendWith(LogsOnFailure.class)
class LifecycleIT {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final boolean split;

    @AutoClose
    private final Instance instance;

    LifecycleIT(boolean split) {
        this.split = split;
        instance =
                (split ? Instance.builder().split() : Instance.builder()).demo().start();
    }

    /// One story, because each start takes seconds.
    @Test
    void survivesCrashesWithItsDataAndLeavesNoProcess() throws Exception {
        assertThat(instance.runtime().pids()).containsOnlyKeys("pep", "pdp", "catalog", "audit", "openfga", "postgres");
        assertThat(instance.runtime().pids().values().stream().distinct()).hasSize(split ? 6 : 3);
        instance.cli("agent", "add", "mine").ok();
        instance.cli("revoke", "--agent=scout", "--subject=alice").ok();
        String code = createIssue(instance, token(instance, "triage"), "acme/payroll")
                .at("/error/data/referenceCode")
                .asString();

        aKilledChildIsStartedAgain(split ? "pdp" : "postgres");

        List<ProcessHandle> killed = family();
        instance.signal("openfga", "STOP");
        instance.process().destroyForcibly();
        instance.restart();
        await().atMost(PATIENCE).until(() -> killed.stream().noneMatch(LifecycleIT::isRunning));
        nothingWasLostOrUndone(code);

        aRunningCallOutlastsSigterm();

        List<ProcessHandle> stopped = family();
        instance.signal("postgres", "STOP");
        instance.stop();
        assertThat(stopped).noneMatch(LifecycleIT::isRunning);
        assertThat(instance.data().resolve("runtime.json")).doesNotExist();
        assertThat(instance.terminal()).doesNotContain("WARN", "Exception");

        if (!split) {
            instance.restart();
            nothingWasLostOrUndone(code);
            List<ProcessHandle> interrupted = family();
            instance.pressCtrlC();
            assertThat(interrupted).noneMatch(LifecycleIT::isRunning);
        }
    }

    /// Under `--split` it is then stopped by Ctrl-C.
    private void aRunningCallOutlastsSigterm() throws Exception {
        var running = new CompletableFuture<CountingServer.Run>();
        try (var server =
                new CountingServer(new CountingServer.Tool("wait", "{\"type\":\"object\"}", running::complete))) {
            var admin = new Admin(instance);
            admin.run("server", "add", "slow", server.url());
            admin.run("review", "slow", "--approve-all");
            admin.run("grant", "--agent=triage", "--server=slow", "--tool=wait");
            var reply = admin.caller("alice", "triage", "slow").callAsync("wait", "{}");
            CountingServer.Run run = running.get(1, TimeUnit.MINUTES);
            instance.process().destroy();
            await().atMost(PATIENCE).until(() -> instance.terminal().contains("pep is finishing its running calls"));
            if (split) {
                instance.pressCtrlC();
                assertThat(reply.handle((answer, _) -> answer == null || answer.errorCode() != 0)
                                .join())
                        .isTrue();
            } else {
                run.text("finished");
                assertThat(reply.join().body()).contains("finished");
            }
            instance.restart();
            assertThat(admin.run("audit", "search", "--tool=wait", "--json").contains("succeeded"))
                    .isEqualTo(!split);
        }
    }

    private void aKilledChildIsStartedAgain(String name) {
        String token = token(instance, "triage");
        long before = instance.pid(name);

        instance.signal(name, "KILL");

        await().atMost(PATIENCE).until(() -> instance.pid(name) != before);
        await().atMost(PATIENCE)
                .until(() -> createIssue(instance, token, "acme/web").has("result"));
        assertThat(instance.terminal()).contains(name + " ended with status 137");
    }

    private void nothingWasLostOrUndone(String code) throws Exception {
        assertThat(createIssue(instance, token(instance, "triage"), "acme/web").toString())
                .contains("Opened an issue");
        assertThat(createIssue(instance, token(instance, "scout"), "acme/web")
                        .at("/error/code")
                        .asInt())
                .isEqualTo(-31403);
        assertThat(instance.cli("explain", code).ok()).contains("resource_not_granted");
        assertThat(instance.cli("agent", "enable", "mine").ok()).isEqualTo("Nothing to change.");
    }

    private List<ProcessHandle> family() {
        return Stream.concat(Stream.of(instance.process()), instance.process().descendants())
                .toList();
    }

    /// An orphan that nobody has reaped yet counts as alive, but has no command.
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
