package dev.xokepoint.pdp.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;

/// Streams a batch's answers. Those that are ready together share a message.
final class BatchAnswers {
    private final StreamObserver<DecideBatchResponse> caller;
    private final ScheduledExecutorService loop;
    private final DecideBatchResponse.Builder ready = DecideBatchResponse.newBuilder();

    /// By index. One that is answered goes, so that a slow call keeps no other in memory.
    private final Map<Integer, Pending<DecideResponse>> open = new ConcurrentHashMap<>();

    private Runnable onEnd = () -> {};

    /// Make it before the handler returns.
    BatchAnswers(StreamObserver<DecideBatchResponse> caller, ScheduledExecutorService loop) {
        this.caller = caller;
        this.loop = loop;
        // With a handler, answering a caller that has left is no error.
        ((ServerCallStreamObserver<DecideBatchResponse>) caller).setOnCancelHandler(() -> {});
    }

    /// Expires the calls when their time is up.
    synchronized void stream(List<Pending<DecideResponse>> calls) {
        calls.forEach(call -> open.put(open.size(), call));
        var timer = loop.schedule(() -> open.values().forEach(Pending::expire), Pending.BUDGET_MILLIS, MILLISECONDS);
        onEnd = () -> timer.cancel(false);
        if (calls.isEmpty()) {
            flush();
        }
        for (int i = 0; i < calls.size(); i++) {
            int index = i;
            Futures.onDone(calls.get(i).answer(), (answer, _) -> add(index, Objects.requireNonNull(answer)));
        }
    }

    private synchronized void add(int index, DecideResponse answer) {
        open.remove(index);
        ready.addAnswers(DecideBatchResponse.Answer.newBuilder().setIndex(index).setDecision(answer));
        if (ready.getAnswersCount() == 1) {
            loop.execute(this::flush);
        }
    }

    private synchronized void flush() {
        caller.onNext(ready.build());
        ready.clear();
        if (open.isEmpty()) {
            onEnd.run();
            caller.onCompleted();
        }
    }
}
