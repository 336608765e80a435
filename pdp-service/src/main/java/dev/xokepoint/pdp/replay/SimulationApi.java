package dev.xokepoint.pdp.replay;

import com.google.common.util.concurrent.MoreExecutors;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.simulate.Simulator;
import dev.xokepoint.proto.simulation.v1.ReplayRequest;
import dev.xokepoint.proto.simulation.v1.ReplayResponse;
import dev.xokepoint.proto.simulation.v1.SimulateRequest;
import dev.xokepoint.proto.simulation.v1.SimulateResponse;
import dev.xokepoint.proto.simulation.v1.SimulationServiceGrpc;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/// The PDP's methods for administrators. They work on threads of their own, so that no call waits for them.
public final class SimulationApi extends SimulationServiceGrpc.SimulationServiceImplBase {
    private final Limits limits;
    private final Simulator simulator;

    public SimulationApi(Limits limits, Simulator simulator) {
        this.simulator = simulator;
        this.limits = limits;
    }

    @Override
    public void simulate(SimulateRequest request, StreamObserver<SimulateResponse> caller) {
        Unary.answer(caller, simulator.simulate(request));
    }

    @Override
    public StreamObserver<ReplayRequest> replay(StreamObserver<ReplayResponse> caller) {
        // With a handler, answering a caller that has left is no error.
        ((ServerCallStreamObserver<ReplayResponse>) caller).setOnCancelHandler(() -> {});
        Executor inTurn = MoreExecutors.newSequentialExecutor(Thread::startVirtualThread);
        return new StreamObserver<>() {
            private @Nullable Replay replay;

            @Override
            public void onNext(ReplayRequest request) {
                inTurn.execute(() -> {
                    try {
                        caller.onNext(answer(request));
                    } catch (RuntimeException e) {
                        caller.onError(
                                Status.INTERNAL.withDescription(Words.of(e)).asException());
                    }
                });
            }

            private ReplayResponse answer(ReplayRequest request) {
                if (replay == null) {
                    replay = new Replay(request.getDraft(), limits);
                }
                return ReplayResponse.newBuilder()
                        .addAllCalls(request.getCallsList().stream()
                                .map(replay::judge)
                                .toList())
                        .build();
            }

            @Override
            public void onError(Throwable cancelled) {}

            @Override
            public void onCompleted() {
                inTurn.execute(caller::onCompleted);
            }
        };
    }
}
