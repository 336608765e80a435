package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.secrets.Disclosure;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.RoleCheck;
import dev.xokepoint.proto.catalog.v1.CatalogServiceGrpc;
import dev.xokepoint.proto.catalog.v1.Fence;
import dev.xokepoint.proto.catalog.v1.FollowRequest;
import dev.xokepoint.proto.catalog.v1.FollowResponse;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Succession;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Pushes the live snapshot to PEPs and PDPs. All of its state belongs to one thread, so no handler blocks.
public final class Followers extends CatalogServiceGrpc.CatalogServiceImplBase implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(2);

    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("catalog-push").daemon().factory(),
            new ThreadPoolExecutor.DiscardPolicy());
    private final Map<String, Part> parts = new HashMap<>();
    private final Set<Follower> followers = new HashSet<>();
    private final IdentityHashMap<CompletableFuture<Boolean>, Long> awaited = new IdentityHashMap<>();
    private final Disclosure disclosure;
    private @Nullable Fence fence;
    private Optional<Succession> succession = Optional.empty();
    private volatile long slowest = Long.MAX_VALUE;

    public Followers(Disclosure disclosure) {
        this.disclosure = disclosure;
    }

    /// `next` is null if nothing has been published.
    void push(@Nullable Fence next, Map<String, Optional<Part>> changed, Optional<Succession> reached) {
        thread.execute(() -> {
            fence = next;
            succession = reached;
            changed.forEach((key, part) -> parts.compute(key, (_, _) -> part.orElse(null)));
            for (Follower follower : followers) {
                follower.unsent.addAll(changed.keySet());
                follower.send();
            }
        });
    }

    /// Completes once every follower uses what has been pushed, or patience has run out.
    CompletableFuture<Boolean> confirmations() {
        var confirmed = new CompletableFuture<Boolean>();
        thread.execute(() -> {
            awaited.put(confirmed, fence == null ? 0 : fence.getSerial());
            release();
        });
        return confirmed.completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    /// The lowest serial that a follower has confirmed.
    long slowest() {
        return slowest;
    }

    /// `behind` have not confirmed what was last pushed.
    record Count(int all, int behind) {}

    CompletableFuture<Count> count(Role role) {
        return CompletableFuture.supplyAsync(
                () -> {
                    long serial = fence == null ? 0 : fence.getSerial();
                    var all = followers.stream()
                            .filter(follower -> follower.role == role)
                            .toList();
                    return new Count(all.size(), (int) all.stream()
                            .filter(follower -> follower.confirmed < serial)
                            .count());
                },
                thread);
    }

    /// Sends each follower to another catalog.
    public void dismiss() {
        thread.execute(() -> List.copyOf(followers).forEach(Follower::onCompleted));
    }

    private void release() {
        slowest = followers.stream()
                .mapToLong(follower -> follower.confirmed)
                .min()
                .orElse(Long.MAX_VALUE);
        awaited.forEach((waiting, serial) -> {
            if (serial <= slowest) {
                waiting.complete(true);
            }
        });
        awaited.keySet().removeIf(CompletableFuture::isDone);
    }

    @Override
    public StreamObserver<FollowRequest> follow(StreamObserver<FollowResponse> responses) {
        var stream = (ServerCallStreamObserver<FollowResponse>) responses;
        var follower = new Follower(stream, RoleCheck.caller());
        thread.execute(() -> {
            followers.add(follower);
            release();
            follower.unsent.addAll(parts.keySet());
            follower.send();
        });
        stream.setOnReadyHandler(() -> thread.execute(follower::send));
        stream.setOnCancelHandler(follower::leave);
        return follower;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private final class Follower implements StreamObserver<FollowRequest> {
        private final ServerCallStreamObserver<FollowResponse> stream;
        private final Role role;

        /// While a follower does not read, its pushes merge here instead of piling up.
        private final Set<String> unsent = new HashSet<>();

        private @Nullable Fence sent;
        private long confirmed;

        Follower(ServerCallStreamObserver<FollowResponse> stream, Role role) {
            this.role = role;
            this.stream = stream;
        }

        void send() {
            if (fence == null || fence.equals(sent) || !followers.contains(this) || !stream.isReady()) {
                return;
            }
            var response = FollowResponse.newBuilder().setFence(fence);
            succession.filter(_ -> role == Role.PDP).ifPresent(response::setSuccession);
            for (String key : unsent) {
                Part part = parts.get(key);
                if (part == null) {
                    response.addRemoved(key);
                } else {
                    response.putChanged(key, disclosure.to(role, part));
                }
            }
            unsent.clear();
            sent = fence;
            stream.onNext(response.build());
        }

        void leave() {
            thread.execute(() -> {
                followers.remove(this);
                release();
            });
        }

        @Override
        public void onNext(FollowRequest request) {
            thread.execute(() -> {
                confirmed = request.getConfirmedSerial();
                release();
            });
        }

        @Override
        public void onError(Throwable failure) {
            leave();
        }

        @Override
        public void onCompleted() {
            leave();
            thread.execute(stream::onCompleted);
        }
    }
}
