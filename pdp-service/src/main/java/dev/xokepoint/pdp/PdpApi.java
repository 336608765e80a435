package dev.xokepoint.pdp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.pdp.decide.Decider;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.list.Lister;
import dev.xokepoint.proto.pdp.v1.DecideBatchRequest;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import io.grpc.Context;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/// The PDP's gRPC methods. Every call is answered in time, if only with a BLOCK.
final class PdpApi extends PdpServiceGrpc.PdpServiceImplBase {
    /// Authorization has 6 s in all. The rest is for the answer to reach the agent.
    private static final long BUDGET_MILLIS = 5_400;

    private final Decider decider;
    private final Lister lister;
    private final ScheduledExecutorService loop;

    PdpApi(Decider decider, Lister lister, ScheduledExecutorService loop) {
        this.decider = decider;
        this.lister = lister;
        this.loop = loop;
    }

    @Override
    public void decide(DecideRequest request, StreamObserver<DecideResponse> caller) {
        answerInTime(caller, () -> decider.decide(request));
    }

    @Override
    public void listTools(ListToolsRequest request, StreamObserver<ListToolsResponse> caller) {
        answerInTime(caller, () -> lister.list(request));
    }

    private <R> void answerInTime(StreamObserver<R> caller, Supplier<Pending<R>> start) {
        Pending<R> pending = detached(start);
        var timer = loop.schedule(pending::expire, BUDGET_MILLIS, MILLISECONDS);
        Futures.onDone(pending.answer(), (_, _) -> timer.cancel(false));
        Unary.answer(caller, pending.answer());
    }

    @Override
    public void decideBatch(DecideBatchRequest request, StreamObserver<DecideBatchResponse> caller) {
        List<Pending<DecideResponse>> calls = detached(() -> {
            List<Pending<DecideResponse>> started = new ArrayList<>(request.getCallsCount());
            request.getCallsList().forEach(call -> started.add(decider.decide(call)));
            return started;
        });
        var timer = loop.schedule(() -> calls.forEach(Pending::expire), BUDGET_MILLIS, MILLISECONDS);
        BatchAnswers.stream(calls, caller, loop, () -> timer.cancel(false));
    }

    /// What a call starts is shared with other calls, so this caller's deadline and cancellation must not reach it.
    private static <T> T detached(Supplier<T> work) {
        Context before = Context.ROOT.attach();
        try {
            return work.get();
        } finally {
            Context.ROOT.detach(before);
        }
    }
}
