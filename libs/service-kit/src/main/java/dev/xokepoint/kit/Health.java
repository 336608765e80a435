package dev.xokepoint.kit;

import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.NOT_SERVING;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.SERVING;

import dev.xokepoint.kit.telemetry.Readiness;
import io.grpc.Channel;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// A service's readiness over gRPC, for the services that cannot do their job without it.
public final class Health extends HealthGrpc.HealthImplBase {
    private final Readiness readiness;

    Health(Readiness readiness) {
        this.readiness = readiness;
    }

    /// Fails unless the service on this channel is ready.
    public static CompletableFuture<?> of(Channel service) {
        var stub = HealthGrpc.newStub(service).withDeadlineAfter(Readiness.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<HealthCheckResponse> answer =
                Unary.call(stub::check, HealthCheckRequest.getDefaultInstance());
        return answer.thenAccept(health -> {
            if (health.getStatus() != SERVING) {
                throw new IllegalStateException("it is not ready");
            }
        });
    }

    @Override
    public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> caller) {
        // On another thread, since probes are shared and this caller's deadline must not reach them.
        var lacking = CompletableFuture.supplyAsync(() -> readiness.lacks().join(), Thread::startVirtualThread);
        Unary.answer(
                caller,
                lacking.thenApply(lacks -> HealthCheckResponse.newBuilder()
                        .setStatus(lacks.isEmpty() ? SERVING : NOT_SERVING)
                        .build()));
    }
}
