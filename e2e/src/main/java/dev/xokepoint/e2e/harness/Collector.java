package dev.xokepoint.e2e.harness;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/// An OTLP/HTTP receiver on loopback.
public final class Collector implements AutoCloseable {
    public enum Mood {
        TAKING,
        REFUSING,
        /// It reads a request and never answers.
        FROZEN
    }

    public static final String TRACES = "/v1/traces";

    private final HttpServer server;
    private final BiConsumer<String, byte[]> take;
    private final AtomicLong spurned = new AtomicLong();
    private volatile Mood mood = Mood.TAKING;

    /// `take` gets each request's path and body.
    public Collector(BiConsumer<String, byte[]> take) throws IOException {
        this.take = take;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64, "/", this::answer);
        server.start();
    }

    private void answer(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        String path = exchange.getRequestURI().getPath();
        Mood now = mood;
        if (now == Mood.TAKING) {
            take.accept(path, body);
        } else if (path.equals(TRACES)) {
            spurned.incrementAndGet();
        }
        if (now != Mood.FROZEN) {
            exchange.sendResponseHeaders(now == Mood.TAKING ? 200 : 500, -1);
            exchange.close();
        }
    }

    /// Sets nothing but the endpoint.
    public Instance.Builder receiveFrom(Instance.Builder instance) {
        return instance.environment(
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "http://127.0.0.1:" + server.getAddress().getPort());
    }

    public void become(Mood next) {
        mood = next;
    }

    /// How many exports of spans it has refused or left unanswered.
    public long spurned() {
        return spurned.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
