package dev.xokepoint.pdp.decide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import dev.xokepoint.kit.Batcher;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.kit.telemetry.Telemetry;
import dev.xokepoint.kit.telemetry.Tracing;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.CommitRequest;
import dev.xokepoint.proto.audit.v1.CommitResponse;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.records.Reporter;
import io.grpc.Channel;
import io.opentelemetry.api.trace.Span;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;

/// Has the audit service commit decisions. Those that are ready together share a commit.
public final class Recorder {
    private static final int TIMEOUT_SECONDS = 5;
    private static final int MAX_BATCH_BYTES = 4 << 20;
    private static final Duration PATIENCE = Duration.ofMillis(25);

    private record Waiting(Decision decision, Span span, CompletableFuture<Boolean> committed) {}

    private final AuditServiceGrpc.AuditServiceStub audit;
    private final ScheduledExecutorService loop;
    private final Reporter reporter;
    private final HashFunction keyedDigest;
    private final Batcher<Waiting> batcher;
    private final Tracing tracing;
    private final DistributionDataPoint batchSizes;

    public Recorder(
            Channel channel, ScheduledExecutorService loop, Reporter reporter, String digestKey, Telemetry telemetry) {
        tracing = telemetry.tracing();
        batchSizes = telemetry.metrics().batchSizes("commit");
        audit = AuditServiceGrpc.newStub(channel);
        this.loop = loop;
        this.reporter = reporter;
        keyedDigest = Hashing.hmacSha256(digestKey.getBytes(UTF_8));
        batcher = new Batcher<>(
                loop,
                new Batcher.Limits<>(waiting -> waiting.decision().getSerializedSize(), MAX_BATCH_BYTES, PATIENCE),
                this::send);
    }

    /// Keyed, so that a reader of the database cannot confirm a guess at the arguments.
    ByteString digest(ByteString argumentsJson) {
        return ByteString.copyFrom(
                keyedDigest.hashBytes(argumentsJson.toByteArray()).asBytes());
    }

    /// Completes once the record is durable.
    CompletableFuture<Boolean> commit(Decision decision, Span span) {
        var committed = new CompletableFuture<Boolean>();
        batcher.add(new Waiting(decision, span, committed));
        return committed;
    }

    void count(Decision committed) {
        reporter.committed(committed);
    }

    void reportLater(Decision refusal) {
        reporter.report(refusal);
    }

    private CompletableFuture<?> send(List<Waiting> batch) {
        var request = CommitRequest.newBuilder();
        batch.forEach(waiting -> request.addDecisions(waiting.decision()));
        batchSizes.observe(batch.size());
        var stub = tracing.onBehalfOf(audit.withDeadlineAfter(TIMEOUT_SECONDS, SECONDS), batch, Waiting::span);
        CompletableFuture<CommitResponse> response = Unary.call(stub::commit, request.build());
        // On the loop, so that the answers of one commit leave in one message.
        return response.whenCompleteAsync(
                (_, failure) -> {
                    for (Waiting waiting : batch) {
                        if (failure == null) {
                            waiting.committed().complete(true);
                        } else {
                            waiting.committed().completeExceptionally(failure);
                        }
                    }
                },
                loop);
    }
}
