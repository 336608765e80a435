package dev.xokepoint.pep.deciding;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.partitioningBy;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    /// About what the machine gets through in the time that a batch takes. More would only queue where calls
    /// cannot take turns.
    private static final int PLACES = 32 * Math.max(2, Runtime.getRuntime().availableProcessors());

    private static final long MAX_WAIT_MILLIS = 500;

    /// What a call's deadline may lose to another's wait, and still outlast the PDP's own.
    private static final long SPARE_MILLIS = 250;

    private record Question(
            DecideRequest call, String agent, long asked, Executor home, CompletableFuture<DecideResponse> answer) {
        boolean waited(long millis) {
            return System.nanoTime() - asked > MILLISECONDS.toNanos(millis);
        }

        long weight() {
            return call.getArgumentsJson().size() + (long) call.getToken().length();
        }
    }

    private final PdpServiceGrpc.PdpServiceStub pdp;
    private final Pace pace;
    private final Batcher<Question> batcher;
    private final Tracing tracing;
    private final DistributionDataPoint batchSizes;

    public Decider(Channel pdp, ScheduledExecutorService loop, Telemetry telemetry) {
        tracing = telemetry.tracing();
        batchSizes = telemetry.metrics().batchSizes("decide");
        this.pdp = PdpServiceGrpc.newStub(pdp);
        pace = new Pace(loop);
        batcher = new Batcher<>(
                loop,
                new Batcher.Limits<>(Question::weight, MAX_BATCH_BYTES, PATIENCE),
                new FairLine<>(PLACES, Question::agent, question -> question.waited(MAX_WAIT_MILLIS)),
                this::send);
    }

    public CompletableFuture<DecideResponse> decide(DecideRequest call, String agent, Executor home) {
        var question = new Question(call, agent, System.nanoTime(), home, new CompletableFuture<>());
        batcher.add(question);
        pace.arrived();
        return question.answer();
    }

    public CompletableFuture<ListToolsResponse> list(ListToolsRequest request, Span span, Executor home) {
        var stub = tracing.onBehalfOf(inTime(System.nanoTime()), List.of(span), Function.identity());
        return Unary.<ListToolsRequest, ListToolsResponse>call(stub::listTools, request)
                .whenCompleteAsync((_, _) -> {}, home);
    }

    private PdpServiceGrpc.PdpServiceStub inTime(long asked) {
        return pdp.withDeadlineAfter(MILLISECONDS.toNanos(DEADLINE_MILLIS) - (System.nanoTime() - asked), NANOSECONDS);
    }

    private CompletableFuture<?> send(List<Question> batch) {
        Map<Boolean, List<Question>> byAge = batch.stream().collect(partitioningBy(each -> each.waited(SPARE_MILLIS)));
        var answered = byAge.values().stream().filter(some -> !some.isEmpty()).map(this::ask);
        return pace.after(batch.size(), CompletableFuture.allOf(answered.toArray(CompletableFuture<?>[]::new)));
    }

    /// Completes with the first answer.
    private CompletableFuture<?> ask(List<Question> batch) {
        batchSizes.observe(batch.size());
        var request = DecideBatchRequest.newBuilder();
        batch.forEach(question -> request.addCalls(question.call()));
        var answers = new Answers(batch);
        inTime(batch.stream().mapToLong(Question::asked).min().orElseThrow()).decideBatch(request.build(), answers);
        return answers.begun;
    }

    /// gRPC calls these methods one at a time.
    private static final class Answers implements StreamObserver<DecideBatchResponse> {
        /// By index. One that is answered goes, so that a slow call keeps no other in memory.
        private final Map<Integer, Question> open;

        private final CompletableFuture<Boolean> begun = new CompletableFuture<>();

        Answers(List<Question> batch) {
            open = HashMap.newHashMap(batch.size());
            batch.forEach(question -> open.put(open.size(), question));
        }

        @Override
        public void onNext(DecideBatchResponse response) {
            Executor last = Runnable::run;
            for (var answer : response.getAnswersList()) {
                Question question = requireNonNull(open.remove(answer.getIndex()));
                question.home().execute(() -> question.answer().complete(answer.getDecision()));
                last = question.home();
            }
            // Under a flood, batches must come no faster than the event loops forward their calls.
            Executor paced = response.getAnswersCount() < PLACES * 3 / 4 ? Runnable::run : last;
            paced.execute(() -> begun.complete(true));
        }

        @Override
        public void onError(Throwable failure) {
            open.values()
                    .forEach(question ->
                            question.home().execute(() -> question.answer().completeExceptionally(failure)));
            begun.complete(true);
        }

        @Override
        public void onCompleted() {
            if (!open.isEmpty()) {
                onError(Status.INTERNAL.withDescription("No answer").asException());
            }
        }
    }
}
