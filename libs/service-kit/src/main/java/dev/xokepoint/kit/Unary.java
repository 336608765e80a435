package dev.xokepoint.kit;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;

/// Joins single-answer gRPC calls to futures.
public final class Unary {
    private Unary() {}

    /// For a client: `Unary.call(stub::decide, request)`.
    public static <Q, R> CompletableFuture<R> call(BiConsumer<Q, StreamObserver<R>> method, Q request) {
        var answer = new CompletableFuture<R>();
        method.accept(request, new StreamObserver<>() {
            @Override
            public void onNext(R value) {
                answer.complete(value);
            }

            @Override
            public void onError(Throwable failure) {
                answer.completeExceptionally(failure);
            }

            @Override
            public void onCompleted() {
                if (!answer.isDone()) {
                    onError(Status.INTERNAL.withDescription("No answer").asException());
                }
            }
        });
        return answer;
    }

    /// For a server. Call it before the handler returns.
    public static <R> void answer(StreamObserver<R> caller, CompletionStage<R> answer) {
        // With a handler, answering a caller that has left is no error.
        ((ServerCallStreamObserver<R>) caller).setOnCancelHandler(() -> {});
        Futures.onDone(answer, (value, failure) -> {
            if (failure == null) {
                caller.onNext(value);
                caller.onCompleted();
            } else {
                Status status = Status.fromThrowable(failure);
                caller.onError((status.getCode() == Status.Code.UNKNOWN
                                ? Status.UNAVAILABLE.withDescription(Words.of(failure))
                                : status)
                        .asException());
            }
        });
    }
}
