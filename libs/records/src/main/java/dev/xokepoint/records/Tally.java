package dev.xokepoint.records;

import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Metrics;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Counts what agents were told and how their calls ended, and logs each at debug level.
final class Tally {
    private static final Logger log = LoggerFactory.getLogger(Tally.class);

    private record Told(Verdict verdict, Reason reason) {}

    private final String service;
    private final Counter decisions;
    private final Counter outcomes;
    private final Map<Told, CounterDataPoint> byVerdict = new ConcurrentHashMap<>();
    private final Map<Outcome.Kind, CounterDataPoint> byOutcome = new ConcurrentHashMap<>();

    Tally(String service, Metrics metrics) {
        this.service = service;
        decisions = metrics.counter(
                "xokepoint_decisions_total", "The verdicts that this service gave.", "verdict", "reason");
        outcomes = metrics.counter("xokepoint_outcomes_total", "How the calls that were let through ended.", "outcome");
    }

    void count(Decision decision) {
        byVerdict
                .computeIfAbsent(
                        new Told(decision.getVerdict(), decision.getReason()),
                        told -> decisions.labelValues(Words.of(told.verdict()), Decisions.word(told.reason())))
                .inc();
        if (log.isDebugEnabled()) {
            log.atDebug()
                    .addKeyValue("service", service)
                    .addKeyValue("referenceCode", decision.getReferenceCode())
                    .addKeyValue("traceId", decision.getTraceId())
                    .log(
                            "Verdict {}, reason {}",
                            Words.of(decision.getVerdict()),
                            Decisions.word(decision.getReason()));
        }
    }

    void count(Outcome outcome) {
        byOutcome
                .computeIfAbsent(outcome.getKind(), kind -> outcomes.labelValues(Words.of(kind)))
                .inc();
        if (log.isDebugEnabled()) {
            log.atDebug()
                    .addKeyValue("service", service)
                    .addKeyValue("referenceCode", outcome.getReferenceCode())
                    .log("Outcome {}", Words.of(outcome.getKind()));
        }
    }
}
