package dev.xokepoint.e2e.fence;

import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.proto.catalog.v1.CatalogServiceGrpc;
import dev.xokepoint.proto.catalog.v1.FollowRequest;
import dev.xokepoint.proto.catalog.v1.FollowResponse;
import dev.xokepoint.proto.openfga.v1.BatchCheckRequest;
import dev.xokepoint.proto.openfga.v1.BatchCheckResponse;
import dev.xokepoint.proto.openfga.v1.OpenFGAServiceGrpc;
import dev.xokepoint.proto.openfga.v1.ReadRequest;
import dev.xokepoint.proto.openfga.v1.ReadResponse;
import io.grpc.Server;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/// Stands between PDPs and both their catalog and their OpenFGA.
final class PdpProxy implements AutoCloseable {
    private final String address = Rig.inProcessAddress();
    private final Queue<Runnable> withheld = new ConcurrentLinkedQueue<>();
    private final AtomicReference<CompletableFuture<ReadResponse>> lastFence = new AtomicReference<>();
    private final Grpc grpc;
    private final Server server;
    private volatile boolean cut;
    private volatile boolean frozen;

    PdpProxy(Rig rig) throws IOException {
        Settings settings = rig.settings(Role.PDP, Map.of());
        grpc = new Grpc(settings, Role.PDP);
        server = InProcessServerBuilder.forName(address)
                .directExecutor()
                .addService(new Catalog(CatalogServiceGrpc.newStub(grpc.channelTo(Role.CATALOG))))
                .addService(new Store(
                        OpenFGAServiceGrpc.newStub(grpc.channel("OPENFGA_ADDRESS", settings.require("OPENFGA_KEY")))))
                .build()
                .start();
    }

    /// For a PDP that is to go through here.
    Map<String, String> settings() {
        return Map.of(Role.CATALOG.addressSetting(), address, "OPENFGA_ADDRESS", address);
    }

    /// From now on no push arrives. Each is confirmed all the same, so neither side notices.
    void cutPushes() {
        cut = true;
    }

    int pushesWithheld() {
        return withheld.size();
    }

    /// Delivers what was withheld, while no change is being made.
    void resumePushes() {
        cut = false;
        withheld.forEach(Runnable::run);
        withheld.clear();
    }

    /// From now on every read of the fence gets the last answer, as if there were no fence. Checks stay live.
    void freezeFence() {
        frozen = true;
    }

    private final class Store extends OpenFGAServiceGrpc.OpenFGAServiceImplBase {
        private final OpenFGAServiceGrpc.OpenFGAServiceStub real;

        Store(OpenFGAServiceGrpc.OpenFGAServiceStub real) {
            this.real = real.withWaitForReady();
        }

        @Override
        public void read(ReadRequest request, StreamObserver<ReadResponse> pdp) {
            var fence = frozen ? lastFence.get() : Unary.call(real::read, request);
            lastFence.set(fence);
            Unary.answer(pdp, fence);
        }

        @Override
        public void batchCheck(BatchCheckRequest request, StreamObserver<BatchCheckResponse> pdp) {
            Unary.answer(pdp, Unary.call(real::batchCheck, request));
        }
    }

    private final class Catalog extends CatalogServiceGrpc.CatalogServiceImplBase {
        private final CatalogServiceGrpc.CatalogServiceStub real;

        Catalog(CatalogServiceGrpc.CatalogServiceStub real) {
            this.real = real.withWaitForReady();
        }

        @Override
        public StreamObserver<FollowRequest> follow(StreamObserver<FollowResponse> pdp) {
            ((ServerCallStreamObserver<FollowResponse>) pdp).setOnCancelHandler(() -> {});
            var catalog = new CompletableFuture<StreamObserver<FollowRequest>>();
            catalog.complete(real.follow(new Listener<>(push -> {
                if (cut) {
                    withheld.add(() -> pdp.onNext(push));
                    confirm(catalog.join(), push.getFence().getSerial());
                } else {
                    pdp.onNext(push);
                }
            })));
            return new Listener<>(request -> confirm(catalog.join(), request.getConfirmedSerial()));
        }

        private synchronized void confirm(StreamObserver<FollowRequest> catalog, long serial) {
            catalog.onNext(FollowRequest.newBuilder().setConfirmedSerial(serial).build());
        }
    }

    /// A stream ends only when the proxy or its PDP is closed.
    private record Listener<T>(Consumer<T> each) implements StreamObserver<T> {
        @Override
        public void onNext(T message) {
            each.accept(message);
        }

        @Override
        public void onError(Throwable closed) {}

        @Override
        public void onCompleted() {}
    }

    @Override
    public void close() {
        server.shutdownNow();
        grpc.close();
    }
}
