package dev.xokepoint.pdp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.xokepoint.kit.Unary;
import dev.xokepoint.kit.telemetry.ServedCalls;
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
import io.grpc.stub.StreamObserver;
import io.opentelemetry.api.trace.Span;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/// The PDP's gRPC methods. Every call is answered in time, if only with a BLOCK.
///
/// Work starts on the loop that sends the PDP's own requests. So a batch is judged whole before its fence read
/// leaves, and no caller's deadline or cancellation reaches a request that others share.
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
        Span span = ServedCalls.span();
        answerInTime(caller, () -> lister.list(request, span));
    }

    private <R> void answerInTime(StreamObserver<R> caller, Supplier<Pending<R>> start) {
        Unary.answer(caller, CompletableFuture.supplyAsync(start, loop).thenCompose(pending -> {
            var timer = loop.schedule(pending::expire, BUDGET_MILLIS, MILLISECONDS);
            return pending.answer().whenComplete((_, _) -> timer.cancel(false));
        }));
    }

    @Override
    public void decideBatch(DecideBatchRequest request, StreamObserver<DecideBatchResponse> caller) {
        var answers = new BatchAnswers(caller, loop);
        loop.execute(() -> {
            var calls = request.getCallsList().stream().map(decider::decide).toList();
            var timer = loop.schedule(() -> calls.forEach(Pending::expire), BUDGET_MILLIS, MILLISECONDS);
            answers.stream(calls, () -> timer.cancel(false));
        });
    }
}
