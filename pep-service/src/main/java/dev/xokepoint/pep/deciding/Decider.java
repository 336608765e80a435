package dev.xokepoint.pep.deciding;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.xokepoint.kit.Batcher;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.kit.telemetry.Telemetry;
import dev.xokepoint.kit.telemetry.Tracing;
import dev.xokepoint.proto.pdp.v1.DecideBatchRequest;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.opentelemetry.api.trace.Span;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;

/// Asks the PDP. Calls that arrive while it is deciding others share the next request, whichever event loop
/// they are on, and so share its fence read and its commit. A future completes on the executor it was asked with.
public final class Decider {
    /// Leaves time for the 503 to reach the agent within the 6 s of authorization.
    public static final long DEADLINE_MILLIS = 5_700;

    private static final long MAX_BATCH_BYTES = 1 << 20;

    /// A batch holds back the next until its first answer, or this long.
    private static final Duration PATIENCE = Duration.ofMillis(10);

    /// A fence read and a commit cost as much as ten calls do. So after a batch of many, which shows load, the
    /// next waits a moment to grow. A lone call never waits, and below 4,000 calls a second batches shrink again.
    private static final long PACE_MICROS_A_CALL = 250;

    private static final long MAX_PACE_MICROS = 4_000;

    private record Question(DecideRequest call, Executor home, CompletableFuture<DecideResponse> answer) {
        long weight() {
            return call.getArgumentsJson().size() + (long) call.getToken().length();
        }
    }

    private final PdpServiceGrpc.PdpServiceStub pdp;
    private final ScheduledExecutorService loop;
    private final Batcher<Question> batcher;
    private final Tracing tracing;
    private final DistributionDataPoint batchSizes;

    public Decider(Channel pdp, ScheduledExecutorService loop, Telemetry telemetry) {
        tracing = telemetry.tracing();
        batchSizes = telemetry.metrics().batchSizes("decide");
        this.pdp = PdpServiceGrpc.newStub(pdp);
        this.loop = loop;
        batcher = new Batcher<>(loop, new Batcher.Limits<>(Question::weight, MAX_BATCH_BYTES, PATIENCE), this::send);
    }

    public CompletableFuture<DecideResponse> decide(DecideRequest call, Executor home) {
        var question = new Question(call, home, new CompletableFuture<>());
        batcher.add(question);
        return question.answer();
    }

    public CompletableFuture<ListToolsResponse> list(ListToolsRequest request, Span span, Executor home) {
        var stub = tracing.onBehalfOf(inTime(), List.of(span), Function.identity());
        return Unary.<ListToolsRequest, ListToolsResponse>call(stub::listTools, request)
                .whenCompleteAsync((_, _) -> {}, home);
    }

    private PdpServiceGrpc.PdpServiceStub inTime() {
        return pdp.withDeadlineAfter(DEADLINE_MILLIS, MILLISECONDS);
    }

    private CompletableFuture<?> send(List<Question> batch) {
        batchSizes.observe(batch.size());
        var request = DecideBatchRequest.newBuilder();
        batch.forEach(question -> request.addCalls(question.call()));
        var answers = new Answers(batch);
        inTime().decideBatch(request.build(), answers);
        if (batch.size() == 1) {
            return answers.begun;
        }
        var paced = new CompletableFuture<Boolean>();
        long pace = Math.min(batch.size() * PACE_MICROS_A_CALL, MAX_PACE_MICROS);
        var _ = loop.schedule(() -> paced.complete(true), pace, MICROSECONDS);
        return CompletableFuture.allOf(answers.begun, paced);
    }

    /// gRPC calls these methods one at a time.
    private static final class Answers implements StreamObserver<DecideBatchResponse> {
        private final List<Question> batch;
        private final CompletableFuture<Boolean> begun = new CompletableFuture<>();
        private final BitSet answered = new BitSet();

        Answers(List<Question> batch) {
            this.batch = batch;
        }

        @Override
        public void onNext(DecideBatchResponse response) {
            for (var answer : response.getAnswersList()) {
                Question question = batch.get(answer.getIndex());
                answered.set(answer.getIndex());
                question.home().execute(() -> question.answer().complete(answer.getDecision()));
            }
            begun.complete(true);
        }

        @Override
        public void onError(Throwable failure) {
            batch.forEach(
                    question -> question.home().execute(() -> question.answer().completeExceptionally(failure)));
            begun.complete(true);
        }

        @Override
        public void onCompleted() {
            if (answered.cardinality() < batch.size()) {
                onError(Status.INTERNAL.withDescription("No answer").asException());
            }
        }
    }
}
