package dev.xokepoint.records;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.telemetry.Metrics;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.ReportRequest;
import io.grpc.Channel;
import io.grpc.StatusException;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Delivers outcomes and refusals to the audit service, after the agent has its answer. Entries wait
/// out an outage in a bounded queue; what does not fit, or is left at the end, goes to the log.
/// No method but [#close] blocks.
public final class Reporter implements AutoCloseable {
    public static final int DEFAULT_CAPACITY = 16 << 20;

    private static final Logger log = LoggerFactory.getLogger(Reporter.class);
    private static final int MAX_BATCH_BYTES = 1 << 20;

    /// Nobody waits for a report, so it may gather company rather than take a commit of its own.
    private static final Duration GATHER = Duration.ofMillis(100);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private final AuditServiceGrpc.AuditServiceBlockingV2Stub audit;
    private final BlockingQueue<Message> queue = new LinkedBlockingQueue<>();
    private final int capacity;
    private final Semaphore freeBytes;
    private final Strangers strangers;
    private final String service;
    private final Tally tally;
    private final DistributionDataPoint batchSizes;
    private final Counter dropped;
    private final Thread thread = Thread.ofPlatform().name("reporter").daemon().unstarted(this::run);

    private Reporter(Role self, Channel audit, InstantSource clock, int capacity, Metrics metrics) {
        this.audit = AuditServiceGrpc.newBlockingV2Stub(audit);
        this.capacity = capacity;
        freeBytes = new Semaphore(capacity);
        strangers = new Strangers(clock);
        service = self.word();
        tally = new Tally(service, metrics);
        batchSizes = metrics.batchSizes("report");
        dropped = metrics.counter("xokepoint_reports_dropped_total", "Entries that went to the log, not the trail.");
        metrics.gauge(
                "xokepoint_report_queue_bytes",
                "Outcomes and refusals that wait for the audit service.",
                this::waitingBytes);
    }

    /// `capacity` is in bytes.
    public static Reporter start(Role self, Channel audit, InstantSource clock, int capacity, Metrics metrics) {
        var reporter = new Reporter(self, audit, clock, capacity, metrics);
        reporter.thread.start();
        return reporter;
    }

    /// Only counts a decision, since it has its commit.
    public void committed(Decision decision) {
        tally.count(decision);
    }

    public void report(Outcome outcome) {
        tally.count(outcome);
        enqueue(outcome);
    }

    /// A DENY or BLOCK that has no committed decision. One with no subject is only sampled.
    public void report(Decision refusal) {
        tally.count(refusal);
        if (refusal.getSubject().isEmpty()) {
            strangers
                    .sample()
                    .ifPresent(skipped ->
                            enqueue(refusal.toBuilder().setUnsampled(skipped).build()));
        } else {
            enqueue(refusal);
        }
    }

    private void enqueue(Message entry) {
        if (freeBytes.tryAcquire(entry.getSerializedSize())) {
            queue.add(entry);
        } else {
            toLog(entry);
        }
    }

    private int waitingBytes() {
        return capacity - freeBytes.availablePermits();
    }

    private void run() {
        List<Message> batch = new ArrayList<>();
        try {
            while (true) {
                if (batch.isEmpty()) {
                    batch.add(queue.take());
                }
                Thread.sleep(waitingBytes() < MAX_BATCH_BYTES ? GATHER : Duration.ZERO);
                if (!deliver(batch)) {
                    Thread.sleep(RETRY_PAUSE);
                }
            }
        } catch (InterruptedException closing) {
            boolean delivered = true;
            while (delivered && !(batch.isEmpty() && queue.isEmpty())) {
                delivered = deliver(batch);
            }
            batch.forEach(this::toLog);
            queue.forEach(this::toLog);
        }
    }

    /// Tops the batch up and sends it. It is emptied only on success.
    private boolean deliver(List<Message> batch) {
        int bytes = batch.stream().mapToInt(Message::getSerializedSize).sum();
        while (bytes < MAX_BATCH_BYTES && !queue.isEmpty()) {
            batch.add(queue.remove());
            bytes += batch.getLast().getSerializedSize();
        }
        var request = ReportRequest.newBuilder();
        for (Message entry : batch) {
            if (entry instanceof Outcome outcome) {
                request.addOutcomes(outcome);
            } else {
                request.addRefusals((Decision) entry);
            }
        }
        try {
            audit.withDeadlineAfter(2, SECONDS).report(request.build());
            batchSizes.observe(batch.size());
            batch.clear();
            freeBytes.release(bytes);
            return true;
        } catch (StatusException e) {
            return false;
        }
    }

    /// For an entry that may never reach the audit service. The text form escapes control characters.
    private void toLog(Message entry) {
        dropped.inc();
        var line = log.atWarn().addKeyValue("service", service);
        line = entry instanceof Decision refusal
                ? line.addKeyValue("referenceCode", refusal.getReferenceCode())
                        .addKeyValue("traceId", refusal.getTraceId())
                : line.addKeyValue("referenceCode", ((Outcome) entry).getReferenceCode());
        line.log(
                "Not recorded: {} {{}}",
                entry.getDescriptorForType().getName(),
                TextFormat.printer().emittingSingleLine(true).printToString(entry));
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join(Duration.ofSeconds(5));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
