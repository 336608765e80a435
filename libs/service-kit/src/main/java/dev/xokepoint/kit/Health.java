package dev.xokepoint.kit;

import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.NOT_SERVING;
import static io.grpc.health.v1.HealthCheckResponse.ServingStatus.SERVING;

import dev.xokepoint.kit.telemetry.Readiness;
import io.grpc.Channel;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/// A service's health over gRPC. `Check` gives its readiness. `Watch`, which balancers use, says only whether it
/// takes calls: in an outage that all instances share, one of them must still answer, to name the cause.
public final class Health extends HealthGrpc.HealthImplBase {
    /// What services ask of each other. One instance that is about to stop makes none of its callers unready.
    private static final String ABLE = "xokepoint.able";

    private final Readiness readiness;
    private final Set<StreamObserver<HealthCheckResponse>> watchers = ConcurrentHashMap.newKeySet();
    private boolean started;
    private boolean ended;

    Health(Readiness readiness) {
        this.readiness = readiness;
    }

    /// Fails unless the service on this channel can do its job.
    public static CompletableFuture<?> of(Channel service) {
        var stub = HealthGrpc.newStub(service).withDeadlineAfter(Readiness.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<HealthCheckResponse> answer = Unary.call(
                stub::check, HealthCheckRequest.newBuilder().setService(ABLE).build());
        return answer.thenAccept(health -> {
            if (health.getStatus() != SERVING) {
                throw new IllegalStateException("it is not ready");
            }
        });
    }

    @Override
    public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> caller) {
        // On another thread, since probes are shared and this caller's deadline must not reach them.
        CompletableFuture<List<String>> lacking = CompletableFuture.supplyAsync(
                () -> (request.getService().equals(ABLE) ? readiness.lacksForItsJob() : readiness.lacks()).join(),
                Thread::startVirtualThread);
        Unary.answer(caller, lacking.thenApply(lacks -> status(lacks.isEmpty())));
    }

    @Override
    public synchronized void watch(HealthCheckRequest request, StreamObserver<HealthCheckResponse> watcher) {
        ((ServerCallStreamObserver<HealthCheckResponse>) watcher).setOnCancelHandler(() -> watchers.remove(watcher));
        watchers.add(watcher);
        tell(watcher);
    }

    synchronized void start() {
        started = true;
        watchers.forEach(this::tell);
    }

    /// False if nobody was watching.
    synchronized boolean end() {
        ended = true;
        boolean watched = !watchers.isEmpty();
        watchers.forEach(this::tell);
        return watched;
    }

    private void tell(StreamObserver<HealthCheckResponse> watcher) {
        watcher.onNext(status(started && !ended));
        if (ended) {
            watchers.remove(watcher);
            watcher.onCompleted();
        }
    }

    private static HealthCheckResponse status(boolean serving) {
        return HealthCheckResponse.newBuilder()
                .setStatus(serving ? SERVING : NOT_SERVING)
                .build();
    }
}
