package dev.xokepoint.e2e.decision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Each part of a split system is stopped, and frozen, in turn.
class OutagesIT {
    private static CountingServer server;
    private static Instance instance;
    private static Admin admin;

    /// One that would be allowed, and one that would run as a WOULD_DENY.
    private static List<Caller> callers;

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(new CountingServer.Tool("act", "{\"type\":\"object\"}", run -> run.text("done")));
        instance = Instance.builder().split().start();
        admin = new Admin(instance);
        admin.apply("""
                apiVersion: xokepoint/v1
                servers: [{name: s, url: "%s"}]
                agents:
                  - {name: enforcing, delegations: [{subject: local/ann}], grants: [{server: s, tools: [act]}]}
                  - {name: reporting, mode: report-only, delegations: [{subject: local/ann}]}
                """.formatted(server.url()));
        admin.run("review", "s", "--approve-all");
        callers = List.of(admin.caller("ann", "enforcing", "s"), admin.caller("ann", "reporting", "s"));
    }

    @AfterAll
    static void stop() {
        instance.close();
        server.close();
    }

    @ParameterizedTest(name = "{0} after SIG{1}")
    @CsvSource({
        "openfga, KILL, openfga_unavailable",
        "openfga, STOP, openfga_unavailable",
        "postgres, KILL, openfga_unavailable",
        "postgres, STOP, openfga_unavailable",
        "pdp, KILL, pdp_unavailable",
        "pdp, STOP, deadline_exceeded",
        "audit, KILL, audit_unavailable",
        "audit, STOP, audit_unavailable"
    })
    void anOutageBlocksInTimeRunsNothingAndEndsByItself(String part, String signal, String reason) throws Exception {
        awaitService();
        long runs = server.runs();

        List<Caller.Reply> replies = during(
                part,
                signal,
                () -> callers.stream().map(caller -> caller.callAsync("act", "{}")).toList().stream()
                        .map(CompletableFuture::join)
                        .toList());

        assertThat(replies).allSatisfy(reply -> {
            assertThat(reply.status() + " " + reply.errorCode()).isEqualTo("503 -31503");
            // A refused connection must not wait for any time limit, the shortest of which is 5 s.
            assertThat(reply.took()).isLessThan(Duration.ofSeconds(signal.equals("KILL") ? 3 : 6));
        });
        long recovering = awaitService();
        assertThat(server.runs() - runs).as("only calls that were answered ran").isEqualTo(recovering);
        for (Caller.Reply reply : replies) {
            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                var found = admin.explain(reply.referenceCode());
                assertThat(found.get("verdict").asString() + " "
                                + found.path("reason").asString(""))
                        .isEqualTo("BLOCK " + reason);
            });
        }
    }

    @Test
    void aListIsNeverEmptyForAnOutageAndOpenFgaIsAskedOnce() throws Exception {
        awaitService();
        long before = failuresThatOpenFgaLogged();

        List<Caller.Reply> replies = during(
                "postgres",
                "KILL",
                () -> List.of(callers.getFirst().list(), callers.getFirst().call("act", "{}")));

        assertThat(replies).extracting(Caller.Reply::status).containsExactly(503, 503);
        assertThat(failuresThatOpenFgaLogged() - before).isEqualTo(2);
    }

    @Test
    void callsGoOnWithoutTheCatalog() throws Exception {
        awaitService();

        Caller.Reply reply = during("catalog", "KILL", () -> callers.getFirst().call("act", "{}"));

        assertThat(reply.status() + " " + reply.errorCode()).isEqualTo("200 0");
        await().atMost(Duration.ofSeconds(60))
                .until(() -> instance.cli("agent", "enable", "enforcing").exitCode() == 0);
    }

    private static long failuresThatOpenFgaLogged() throws Exception {
        try (Stream<String> lines = Files.lines(instance.data().resolve("logs/openfga.log"))) {
            return lines.filter(line -> line.contains("grpc-java") && line.contains("grpc_method"))
                    .count();
        }
    }

    /// The supervisor is frozen too, or it would end the outage before the calls arrive.
    private static <T> T during(String part, String signal, Callable<T> calls) throws Exception {
        ProcessHandle target = ProcessHandle.of(instance.pid(part)).orElseThrow();
        List<ProcessHandle> family =
                Stream.concat(Stream.of(target), target.descendants()).toList();
        Instance.signal("STOP", List.of(instance.process()));
        try {
            Instance.signal(signal, family);
            return calls.call();
        } finally {
            Instance.signal("CONT", family);
            Instance.signal("CONT", List.of(instance.process()));
        }
    }

    /// Returns how many calls were answered with a result meanwhile.
    private static long awaitService() {
        for (Caller caller : callers) {
            await().pollDelay(Duration.ZERO)
                    .atMost(Duration.ofSeconds(60))
                    .until(() -> caller.call("act", "{}").status() == 200);
        }
        return callers.size();
    }
}
