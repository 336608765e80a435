package dev.xokepoint.mcp.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.mcp.upstream.MockServer.Era;
import dev.xokepoint.mcp.upstream.MockServer.Received;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import dev.xokepoint.mcp.wire.Value;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpSseTest extends Calling {
    private record Running(CompletableFuture<Value> call, Received atServer) {
        void finish(String result) throws IOException {
            atServer.emit("data: " + atServer.response(result) + "\n\n");
        }

        String result() {
            return call.join().get("result").json();
        }
    }

    private final BlockingQueue<Received> arrived = new LinkedBlockingQueue<>();

    @BeforeEach
    void acknowledgeCalls() throws IOException {
        given(Era.HTTP_SSE);
        server.handlers.put("tools/call", request -> {
            request.answer(202, "text/plain", "Accepted");
            arrived.add(request);
        });
    }

    private Running running() throws InterruptedException {
        return new Running(start("ann", "bot"), Objects.requireNonNull(arrived.poll(10, SECONDS)));
    }

    @Test
    void callsOnOneStreamEachGetTheirOwnMessages() throws Exception {
        Running first = running();
        Running second = running();

        second.atServer.emit("event: ping\ndata: 2030-01-01\n\n" + second.atServer.progress("\"progress\":2"));
        second.finish("{\"n\":2}");
        assertThat(second.result()).isEqualTo("{\"n\":2}");
        first.finish("{\"n\":1}");

        assertThat(first.result()).isEqualTo("{\"n\":1}");
        assertThat(progress).containsExactly("2");
        assertThat(seen("GET")).hasSize(1);
    }

    @Test
    void aMessagePastTheLimitFailsOnlyItsCall() throws Exception {
        Running large = running();
        Running small = running();

        large.finish("{\"text\":\"" + "x".repeat(MAX_MESSAGE) + "\"}");
        small.finish("{}");

        assertFails(large.call, Kind.UNREADABLE);
        assertThat(small.result()).isEqualTo("{}");
        Running next = running();
        next.finish("{}");
        assertThat(next.result()).isEqualTo("{}");
        assertThat(seen("GET")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r", "\r\n"})
    void anEventPastTheLimitIsSkippedWhereverTheStreamIsCut(String lineEnd) {
        byte[] stream = "data: a\n\ndata: too long\ndata: x\n\ndata: b\n\n"
                .replace("\n", lineEnd)
                .getBytes(UTF_8);
        for (int cut = 0; cut <= stream.length; cut++) {
            List<String> read = new ArrayList<>();
            var events = new LastingEvents(
                    4,
                    (bytes, length) -> read.add(new String(bytes, 0, length, UTF_8)),
                    (_, _) -> {},
                    () -> read.add("lost"));
            events.feed(Unpooled.wrappedBuffer(stream, 0, cut));
            events.feed(Unpooled.wrappedBuffer(stream, cut, stream.length - cut));

            assertThat(read).as("cut at %d", cut).containsExactly("a", "lost", "b");
        }
    }

    @Test
    void aStreamThatEndsFailsItsCallsAndTheNextCallOpensAnother() throws Exception {
        Running cut = running();

        server.streams.get("s1").close();
        assertFails(cut.call, Kind.FAILED);
        Running next = running();
        next.finish("{}");

        assertThat(next.result()).isEqualTo("{}");
        assertThat(seen("tools/call")).containsExactly("tools/call s1", "tools/call s2");
    }

    @Test
    void theServersRequestsAreAnsweredBetweenCalls() throws Exception {
        var replies = new LinkedBlockingQueue<String>();
        server.handlers.put("", reply -> replies.add(reply.message().json()));
        Running call = running();
        call.finish("{}");

        call.atServer.emit("data: [{\"id\":\"p\",\"method\":\"ping\"},{\"id\":7,\"method\":\"roots/list\"}]\n\n");

        await().until(() -> replies.size() == 2);
        assertThat(replies)
                .contains("{\"jsonrpc\":\"2.0\",\"id\":\"p\",\"result\":{}}")
                .anyMatch(reply -> reply.contains("\"id\":7,\"error\":{\"code\":-32601"));
    }

    @Test
    void aSlowAgentSlowsTheServerAndTimesNoOtherCallOut() throws Exception {
        idle = Duration.ofSeconds(1);
        var slowed = new CompletableFuture<Runnable>();
        var heard = new AtomicInteger();
        onProgress = (rpc, _) -> {
            if (heard.incrementAndGet() == 1) {
                rpc.setReading(false);
                slowed.complete(() -> rpc.setReading(true));
            }
        };
        Running slow = running();
        Running other = running();
        String event = slow.atServer.progress("\"progress\":1,\"message\":\"" + "x".repeat(1 << 18) + "\"");
        slow.atServer.emit(event);
        Runnable resume = slowed.get(10, SECONDS);
        var written = CompletableFuture.runAsync(() -> {
            try {
                for (int i = 0; i < 200; i++) {
                    slow.atServer.emit(event);
                    other.atServer.emit("data: {\"method\":\"notifications/message\"}\n\n");
                }
                slow.finish("{}");
                other.finish("{}");
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        });

        await().during(Duration.ofMillis(1_300)).until(() -> !written.isDone() && !other.call.isDone());
        resume.run();

        assertThat(List.of(slow.result(), other.result())).containsOnly("{}");
        assertThat(heard).hasValue(201);
    }

    @Test
    void streamsPastTheBoundAreClosed() {
        sessions = new Sessions(Duration.ofHours(1), Duration.ofHours(1), Duration.ofHours(1), 2);
        server.handlers.clear();

        IntStream.rangeClosed(1, 5).forEach(user -> call("user" + user, "bot"));

        await().until(() ->
                server.streams.keySet().stream().filter(server::isClosed).count() == 3);
    }

    @Test
    void onlyTheFirstEndpointEventSaysWhereToPost() throws Exception {
        server.preamble = "event: ping\ndata: /lost\n\ndata: /lost\n\n";
        Running first = running();
        first.atServer.emit(
                "event: endpoint\ndata: /lost\n\nevent: other\ndata: " + first.atServer.response("{\"n\":0}") + "\n\n");
        first.finish("{}");

        assertThat(first.result()).isEqualTo("{}");
        assertThat(running().atServer.http().getRequestURI()).hasPath("/messages");
    }
}
