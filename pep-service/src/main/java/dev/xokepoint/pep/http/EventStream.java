package dev.xokepoint.pep.http;

import dev.xokepoint.pep.gateway.Post;
import java.util.function.Consumer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

/// Events on their way to an agent. Micronaut takes them, on the event loop, only as fast as the agent reads.
final class EventStream implements Post.Events {
    private static final int MAX_WAITING_BYTES = 64 << 10;

    private final Sinks.Many<byte[]> waiting = Sinks.many().unicast().onBackpressureBuffer();
    private final Consumer<Boolean> onRoom;
    private long waitingBytes;

    EventStream(Consumer<Boolean> onRoom) {
        this.onRoom = onRoom;
    }

    Flux<byte[]> flux() {
        return waiting.asFlux()
                .doOnNext(event -> {
                    waitingBytes -= event.length;
                    if (waitingBytes == 0) {
                        onRoom.accept(true);
                    }
                })
                .doOnCancel(() -> onRoom.accept(true));
    }

    @Override
    public void send(byte[] event) {
        waitingBytes += event.length;
        if (waiting.tryEmitNext(event).isSuccess() && waitingBytes > MAX_WAITING_BYTES) {
            onRoom.accept(false);
        }
    }

    @Override
    public void end() {
        var _ = waiting.tryEmitComplete();
    }
}
