package dev.xokepoint.pdp.api;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;

/// Streams a batch's answers. Those that are ready together share a message.
final class BatchAnswers {
    private final StreamObserver<DecideBatchResponse> caller;
    private final Executor loop;
    private final DecideBatchResponse.Builder ready = DecideBatchResponse.newBuilder();
    private Runnable onEnd = () -> {};
    private int unsent;

    /// Make it before the handler returns.
    BatchAnswers(StreamObserver<DecideBatchResponse> caller, Executor loop) {
        this.caller = caller;
        this.loop = loop;
        // With a handler, answering a caller that has left is no error.
        ((ServerCallStreamObserver<DecideBatchResponse>) caller).setOnCancelHandler(() -> {});
    }

    synchronized void stream(List<Pending<DecideResponse>> calls, Runnable onEnd) {
        this.onEnd = onEnd;
        unsent = calls.size();
        if (calls.isEmpty()) {
            flush();
        }
        for (int i = 0; i < calls.size(); i++) {
            int index = i;
            Futures.onDone(calls.get(i).answer(), (answer, _) -> add(index, Objects.requireNonNull(answer)));
        }
    }

    private synchronized void add(int index, DecideResponse answer) {
        ready.addAnswers(DecideBatchResponse.Answer.newBuilder().setIndex(index).setDecision(answer));
        if (ready.getAnswersCount() == 1) {
            loop.execute(this::flush);
        }
    }

    private synchronized void flush() {
        unsent -= ready.getAnswersCount();
        caller.onNext(ready.build());
        ready.clear();
        if (unsent == 0) {
            onEnd.run();
            caller.onCompleted();
        }
    }
}
