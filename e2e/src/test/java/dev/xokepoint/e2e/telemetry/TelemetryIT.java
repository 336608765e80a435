package dev.xokepoint.e2e.telemetry;

import static dev.xokepoint.e2e.telemetry.Watched.CANARY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.Collector;
import dev.xokepoint.e2e.harness.Collector.Mood;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.e2e.telemetry.Received.Seen;
import dev.xokepoint.json.Json;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/// Traces, metrics, health and logs, and what must be in none of them.
@ExtendWith(LogsOnFailure.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TelemetryIT {
    private static final List<String> SERVICES = List.of("pep", "pdp", "catalog", "audit");
    private static final String NOTE = "{\"note\":\"n\"}";
    private static final String PARENT = "00f067aa0ba902b7";

    private static Watched world;
    private static Instance instance;
    private static Received received;

    @BeforeAll
    static void start() throws Exception {
        world = new Watched();
        instance = world.instance;
        received = world.received;
    }

    @AfterAll
    static void stop() {
        world.close();
    }

    private static ConditionFactory soon() {
        return await().pollDelay(Duration.ZERO).atMost(Duration.ofSeconds(30));
    }

    private static String traceId(int number) {
        return "%032x".formatted(number);
    }

    private static String traceparent(int number, String flags) {
        return "00-" + traceId(number) + "-" + PARENT + "-" + flags;
    }

    private static CompletableFuture<Caller.Reply> push(Caller caller, String inMeta, String inHeader) {
        return caller.post("""
                {"jsonrpc":"2.0","id":1,"method":"tools/call",
                 "params":{"name":"push","arguments":%s,"_meta":{"traceparent":"%s"}}}""".formatted(NOTE, inMeta), "traceparent", inHeader);
    }

    /// What the trace of every allowed call has, and then `more` under the PDP's span.
    private static List<String> paths(String tool, String... more) {
        String pep = "pep SERVER tools/call " + tool;
        var underPdp = new ArrayList<>(List.of("pdp CLIENT Read", "pdp CLIENT Commit > audit SERVER Commit"));
        underPdp.addAll(List.of(more));
        var paths = new ArrayList<>(List.of(pep + " > pep CLIENT tools/call " + tool));
        underPdp.forEach(path -> paths.add(pep + " > pdp SERVER Decide > " + path));
        return paths;
    }

    @Test
    void aLoneCallIsOneTraceThroughEveryPart() throws Exception {
        assertThat(world.caller("lone").call("share", NOTE).errorCode()).isZero();

        Seen pep = received.one(seen -> seen.label().equals("pep SERVER tools/call share"));
        String trace = pep.traceId();
        received.awaitPaths(
                trace,
                paths(
                        "share",
                        "pdp CLIENT Read > openfga SERVER Read",
                        "pdp CLIENT BatchCheck > openfga SERVER BatchCheck",
                        "pdp CLIENT fact note",
                        "pdp CLIENT store app"));
        String code = pep.attribute("xokepoint.reference_code");
        assertThat(world.admin.explain(code).get("traceId").asString()).isEqualTo(trace);
        assertThat(Trace.key(trace))
                .isEqualTo(ReferenceCode.parse(code).orElseThrow().bits());
        assertThat(List.of("mcp.method.name", "gen_ai.tool.name", "xokepoint.verdict", "xokepoint.outcome"))
                .map(pep::attribute)
                .containsExactly("tools/call", "share", "allow", "succeeded");
        assertThat(world.traceparents)
                .contains(
                        received.one(trace, "pep CLIENT tools/call share").traceparent(),
                        received.one(trace, "pdp CLIENT fact note").traceparent());
    }

    @Test
    void callsThatShareBatchesEachHaveAWholeTrace() throws Exception {
        List<Caller> callers = new ArrayList<>();
        for (int i = 0; i < Watched.CROWD; i++) {
            callers.add(world.caller("user" + i));
        }
        IntStream.range(0, Watched.CROWD)
                .mapToObj(i -> push(callers.get(i), traceparent(100 + i, "01"), ""))
                .toList()
                .forEach(reply -> assertThat(reply.join().errorCode()).isZero());

        IntStream.range(0, Watched.CROWD)
                .forEach(i -> received.awaitPaths(traceId(100 + i), paths("push", "pdp CLIENT BatchCheck")));
        for (String label :
                List.of("pdp CLIENT BatchCheck", "pdp CLIENT Read", "pdp CLIENT Commit", "audit SERVER Commit")) {
            var sharers = received.all(
                    seen -> seen.label().equals(label) && seen.span().getLinksCount() > 0);
            assertThat(sharers).as(label).isNotEmpty().allSatisfy(sharer -> {
                String linked = Received.hex(sharer.span().getLinks(0).getSpanId());
                Seen batch = received.one(seen -> seen.id().equals(linked));
                assertThat(batch.label()).isEqualTo(label);
                assertThat(batch.traceId()).isNotEqualTo(sharer.traceId());
            });
        }
    }

    @Test
    void theCallersTraceIsContinuedFromMetaElseFromTheHeader() {
        push(world.caller, traceparent(1, "00"), "").join();
        push(world.caller, traceparent(2, "01"), traceparent(3, "01")).join();
        push(world.caller, "junk", traceparent(4, "01")).join();
        world.caller
                .post("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}", "traceparent", traceparent(5, "01"))
                .join();

        for (String trace : List.of(traceId(2), traceId(4))) {
            received.awaitPaths(trace, paths("push"));
            Seen pep = received.one(trace, "pep SERVER tools/call push");
            assertThat(Received.hex(pep.span().getParentSpanId())).isEqualTo(PARENT);
        }
        received.awaitPaths(
                traceId(5),
                List.of("pep SERVER tools/list > pep CLIENT ListTools > pdp SERVER ListTools > pdp CLIENT Read"));
        assertThat(received.all(seen -> List.of(traceId(1), traceId(3)).contains(seen.traceId())))
                .isEmpty();
        assertThat(world.traceparents).anyMatch(sent -> sent.matches("00-" + traceId(1) + "-.*-00"));
    }

    @Test
    void aRefusalShowsInItsSpanItsLogAndTheMetrics() throws IOException {
        String denials = "xokepoint_decisions_total{reason=\"condition_false\",verdict=\"deny\"}";
        String timed =
                "mcp_server_operation_duration_seconds_count{error_type=\"-31403\",mcp_method_name=\"tools/call\",server=\"git\"}";
        String successes = "xokepoint_outcomes_total{outcome=\"succeeded\"}";
        var before = List.of(world.metric("pdp", denials), world.metric("pep", timed), world.metric("pep", successes));

        String code = world.caller.call("refuse", NOTE).referenceCode();
        world.caller.call("push", NOTE);

        Seen pdp = received.one(seen -> seen.label().equals("pdp SERVER Decide")
                && seen.attribute("xokepoint.reference_code").equals(code));
        assertThat(pdp.attribute("xokepoint.verdict") + " " + pdp.attribute("xokepoint.reason"))
                .isEqualTo("deny condition_false");
        assertThat(List.of(world.metric("pdp", denials), world.metric("pep", timed), world.metric("pep", successes)))
                .isEqualTo(before.stream().map(count -> count + 1).toList());
        assertThat(Files.readAllLines(instance.data().resolve("logs/xokepoint.log")))
                .map(Json.TRUSTED.mapper()::readTree)
                .filteredOn(entry -> entry.path("referenceCode").asString("").equals(code))
                .map(entry -> entry.get("service").asString() + " "
                        + entry.get("traceId").asString())
                .containsExactly("pdp " + pdp.traceId());
        for (String service : SERVICES) {
            assertThat(world.metric(service, "jvm_threads_current")).isPositive();
        }
        assertThat(world.metric("pep", "xokepoint_snapshot_serial")).isPositive();
        assertThat(world.metric("pdp", "xokepoint_batch_size_count{stage=\"commit\"}"))
                .isPositive();
        assertThat(world.get("gateway", "/metrics").statusCode()).isEqualTo(404);
        assertThat(world.get("pep", "/metrics", world.instance.adminToken()).statusCode())
                .isEqualTo(401);
    }

    @Test
    void aCanaryIsInNoTableLogSpanMetricOrError() throws Exception {
        String allowed = world.caller
                .call("look", "{\"note\":\"" + CANARY + "\",\"shown\":\"planted-argument\"}")
                .body();
        String relayed = world.caller.call("object", NOTE).body();
        List<Caller.Reply> refusals = new ArrayList<>();
        List<String> causes = new ArrayList<>();
        """
        refuse  {"note":"@"}                                             condition_false
        push    {"note":"@","count":"@"}                                 invalid_arguments
        push    {"note":"@","state":"@"}                                 invalid_arguments
        push    {"note":"@@@@@@@@"}                                      invalid_arguments
        push    {"note":"@","note":"@"}                                  invalid_request
        push    {"note":@}                                               invalid_request
        parse   {"note":"@"}                                             expression_failed
        index   {"note":"@"}                                             expression_failed
        look    {"note":"@500"}                                          fact_unavailable
        look    {"note":"@garbled"}                                      fact_unavailable
        garble  {"note":"@"}                                             ALLOW
        mistype {"note":"@"}                                             ALLOW
        crash   {"note":"@"}                                             ALLOW
        fail    {"note":"@"}                                             ALLOW
        drop    {"note":"@"}                                             ALLOW
        """.replace("@", CANARY).lines().map(line -> line.split(" +", -1)).forEach(row -> {
            refusals.add(world.caller.call(row[0], row[1]));
            causes.add(row[2]);
        });
        for (String token : List.of(CANARY + "token", world.caller.token() + CANARY)) {
            refusals.add(new Caller(world.caller.url(), token).call("push", NOTE));
            causes.add("invalid_token");
        }
        assertThat(refusals)
                .map(reply -> world.admin.explain(reply.referenceCode()))
                .map(found -> found.path("reason").asString(found.get("verdict").asString()))
                .map(cause -> cause.isEmpty() ? "ALLOW" : cause)
                .isEqualTo(causes);
        // Each service exports and reports in order, so once a later call is seen, all before it have been.
        push(world.caller, traceparent(6, "01"), "").join();
        received.awaitPaths(traceId(6), paths("push", "pdp CLIENT Read > openfga SERVER Read"));
        var trail = new Trail(instance);
        soon().until(trail::count, counts -> counts.outcomes() == counts.letThrough());
        String unexported =
                "select count(*) from audit.commits, audit.bookmarks where reader = 'export' and id > reached";
        soon().until(() -> Trail.number(instance, unexported) == 0);

        var metrics = new StringBuilder();
        for (String service : SERVICES) {
            metrics.append(world.get(service, "/metrics").body());
        }
        String code = refusals.getFirst().referenceCode();
        String[] token = world.caller.token().split("\\.", -1);
        // With each place, something that must be found there.
        var places = Map.of(
                "tables",
                List.of(Tables.of(instance), "planted-argument"),
                "logs",
                List.of(instance.logs(), code),
                "spans",
                List.of(received.raw(Collector.TRACES), "tools/call garble"),
                "exported records",
                List.of(received.raw("/v1/logs"), "planted-argument"),
                "metrics",
                List.of(metrics.toString(), "fact_unavailable"),
                "errors",
                List.of(
                        refusals.stream()
                                .map(reply -> reply.headers().map() + reply.body())
                                .toList()
                                .toString(),
                        code));
        assertThat(allowed).contains(CANARY + "result");
        assertThat(relayed).contains(CANARY + "error");
        assertThat(places)
                .allSatisfy((place, text) -> assertThat(List.of(text.get(1), CANARY, token[1], token[2]).stream()
                                .filter(text.getFirst()::contains))
                        .as("what the %s hold", place)
                        .containsExactly(text.get(1)));
    }

    @Test
    void readinessFallsWithWhatAServiceNeedsAndLivenessDoesNot() {
        assertThat(unready()).isEmpty();
        for (var outage : Map.of(
                        "openfga", List.of("gateway", "pep", "pdp"),
                        "postgres", List.of("gateway", "pep", "pdp", "catalog", "audit"))
                .entrySet()) {
            instance.signal(outage.getKey(), "STOP");
            try {
                soon().untilAsserted(() -> assertThat(unready()).containsAll(outage.getValue()));
                assertThat(world.get("pdp", "/health/readiness").body()).contains("DOWN", "fence: ");
                assertThat(world.get("pdp", "/health/liveness").statusCode()).isEqualTo(200);
            } finally {
                instance.signal(outage.getKey(), "CONT");
            }
            soon().until(() -> unready().isEmpty());
        }
    }

    private static List<String> unready() {
        return Stream.concat(Stream.of("gateway"), SERVICES.stream())
                .map(service -> CompletableFuture.supplyAsync(
                        () -> world.get(service, "/health").statusCode() == 200 ? "" : service,
                        Thread::startVirtualThread))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .filter(service -> !service.isEmpty())
                .toList();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aBrokenCollectorAffectsNoCallFloodsNoLogAndHoldsUpNoStop() {
        long runs = world.server.runs();
        List<Caller.Reply> replies = new ArrayList<>();

        // Four parts export, so of nine refusals some part has had three.
        for (var stage : List.of(Map.entry(Mood.REFUSING, 9), Map.entry(Mood.FROZEN, 4))) {
            world.collector.become(stage.getKey());
            long enough = world.collector.spurned() + stage.getValue();
            soon().until(() -> replies.add(world.caller.call("push", NOTE)) && world.collector.spurned() >= enough);
        }
        replies.add(world.caller.call("push", NOTE));
        instance.pressCtrlC();

        assertThat(replies).allMatch(reply -> reply.errorCode() == 0).hasSize((int) (world.server.runs() - runs));
        assertThat(instance.logs().lines().filter(line -> line.matches("(?i).*(export spans|opentelemetry).*")))
                .hasSizeBetween(1, 4)
                .allMatch(line -> line.contains("Cannot export spans"));
    }
}
