package dev.xokepoint.pep.deciding;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.xokepoint.kit.Batcher;
import dev.xokepoint.kit.Unary;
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
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;

/// Asks the PDP for one event loop. The calls of one turn of the loop share a request, and every
/// future completes back on the loop.
public final class Decider {
    /// Leaves time for the 503 to reach the agent within the 6 s of authorization.
    private static final long DEADLINE_MILLIS = 5_700;

    private static final long MAX_BATCH_BYTES = 1 << 20;
    private static final CompletableFuture<Boolean> SENT = CompletableFuture.completedFuture(true);

    private record Question(DecideRequest call, CompletableFuture<DecideResponse> answer) {
        long weight() {
            return call.getArgumentsJson().size() + (long) call.getToken().length();
        }
    }

    private final PdpServiceGrpc.PdpServiceStub pdp;
    private final ScheduledExecutorService loop;
    private final Batcher<Question> batcher;

    public Decider(Channel pdp, ScheduledExecutorService loop) {
        this.pdp = PdpServiceGrpc.newStub(pdp);
        this.loop = loop;
        batcher =
                new Batcher<>(loop, new Batcher.Limits<>(Question::weight, MAX_BATCH_BYTES, Duration.ZERO), this::send);
    }

    public CompletableFuture<DecideResponse> decide(DecideRequest call) {
        var question = new Question(call, new CompletableFuture<>());
        batcher.add(question);
        return question.answer();
    }

    public CompletableFuture<ListToolsResponse> list(ListToolsRequest request) {
        return Unary.<ListToolsRequest, ListToolsResponse>call(inTime()::listTools, request)
                .whenCompleteAsync((_, _) -> {}, loop);
    }

    private PdpServiceGrpc.PdpServiceStub inTime() {
        return pdp.withDeadlineAfter(DEADLINE_MILLIS, MILLISECONDS);
    }

    private CompletableFuture<?> send(List<Question> batch) {
        var request = DecideBatchRequest.newBuilder();
        batch.forEach(question -> request.addCalls(question.call()));
        inTime().decideBatch(request.build(), new Answers(batch));
        return SENT;
    }

    /// gRPC calls these methods one at a time.
    private final class Answers implements StreamObserver<DecideBatchResponse> {
        private final List<Question> batch;
        private final boolean[] answered;
        private int unanswered;

        Answers(List<Question> batch) {
            this.batch = batch;
            answered = new boolean[batch.size()];
            unanswered = batch.size();
        }

        @Override
        public void onNext(DecideBatchResponse response) {
            var answers = response.getAnswersList().stream()
                    .filter(answer -> isFirstFor(answer.getIndex()))
                    .toList();
            loop.execute(() -> answers.forEach(
                    answer -> batch.get(answer.getIndex()).answer().complete(answer.getDecision())));
        }

        private boolean isFirstFor(int index) {
            if (index < 0 || index >= answered.length || answered[index]) {
                return false;
            }
            answered[index] = true;
            unanswered--;
            return true;
        }

        @Override
        public void onError(Throwable failure) {
            loop.execute(() -> batch.forEach(question -> question.answer().completeExceptionally(failure)));
        }

        @Override
        public void onCompleted() {
            if (unanswered > 0) {
                onError(Status.INTERNAL.withDescription("No answer").asException());
            }
        }
    }
}
