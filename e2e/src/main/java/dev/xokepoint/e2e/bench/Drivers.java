package dev.xokepoint.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.e2e.bench.Load.Pace;
import dev.xokepoint.e2e.bench.Workload.Via;
import dev.xokepoint.e2e.harness.Authority;
import dev.xokepoint.e2e.harness.Instance;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/// Turns a workload into load on the interface that it names.
final class Drivers implements AutoCloseable {
    private final Instance instance;
    private final List<String> tokens;
    private final Optional<Authority> tls;
    private final String credential;
    private final ManagedChannel pdp;

    Drivers(Instance instance, List<String> tokens, Optional<Authority> tls) throws IOException {
        this.instance = instance;
        this.tokens = tokens;
        this.tls = tls;
        credential = "Bearer " + instance.cli("gateway", "add", "benchmark").ok();
        var headers = new Metadata();
        headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), credential);
        ChannelCredentials security = tls.isPresent()
                ? TlsChannelCredentials.newBuilder()
                        .trustManager(tls.get().pem().toFile())
                        .build()
                : InsecureChannelCredentials.create();
        pdp = Grpc.newChannelBuilder(instance.runtime().pdpAddress(), security)
                .directExecutor()
                .disableRetry()
                .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .build();
    }

    String sampleToken() {
        return tokens.getFirst();
    }

    List<Sent> calls(Workload workload) {
        return workload.calls(tokens);
    }

    Driver xokepoint(Workload workload) {
        return switch (workload.via()) {
            case MCP_2025, MCP_2026 -> mcp(workload, gateway());
            case AUTHZEN -> http(workload, target(instance.runtime().authzenUrl()), this::evaluation);
            case DECIDE, DECIDE_BATCH, EXT_AUTHZ, EXT_MCP -> {
                var asks = new Asks(pdp).of(workload.via(), calls(workload));
                yield Driver.of(duration -> GrpcLoad.run(asks, workload.connections(), duration));
            }
        };
    }

    Driver envoy(Workload workload, int port) {
        return mcp(workload, new Load.Target(port, Optional.empty()));
    }

    /// The calls of [Workload#CALL], at another pace.
    Driver calling(Pace pace) {
        return calling(Scenario.SERVER, tokens, pace);
    }

    Driver calling(String server, List<String> callers, Pace pace) {
        List<ByteBuf> requests = mcp(server, Workload.CALL.calls(callers));
        return Driver.of(duration -> toGateway(pace).repeat(requests, duration));
    }

    /// For calls that run their tool.
    Load toGateway(Pace pace) {
        return new Load(gateway(), pace, Workload.Effect.RUN.answerHolds, 0);
    }

    static List<ByteBuf> mcp(String server, List<Sent> calls) {
        return calls.stream().map(call -> mcp(server, call, false)).toList();
    }

    private static ByteBuf mcp(String server, Sent call, boolean modern) {
        return post("/mcp/" + server, call.headers(modern), call.body(modern));
    }

    private Driver mcp(Workload workload, Load.Target target) {
        return http(workload, target, call -> mcp(Scenario.SERVER, call, workload.via() == Via.MCP_2026));
    }

    private Load.Target gateway() {
        return target(instance.runtime().gatewayUrl());
    }

    private Load.Target target(String url) {
        return new Load.Target(URI.create(url).getPort(), tls.map(Authority::context));
    }

    private ByteBuf evaluation(Sent call) {
        return post(
                "/access/v1/evaluation",
                Map.of("authorization", credential, "content-type", "application/json"),
                """
                {"subject":{"type":"identity","id":"-","properties":{"token":"%s"}},"action":{"name":"tools/call"},\
                "resource":{"type":"tool","id":"%s","properties":{"server":"%s","arguments":%s}}}""".formatted(
                                call.token(),
                                call.request().tool(),
                                Scenario.SERVER,
                                call.request().arguments()));
    }

    private Driver http(Workload workload, Load.Target target, Function<Sent, ByteBuf> form) {
        List<ByteBuf> requests = calls(workload).stream().map(form).toList();
        Pace pace = Pace.closed(workload.connections());
        int least = workload.leastAnswerBytes();
        return Driver.of(
                duration -> new Load(target, pace, workload.effect().answerHolds, least).repeat(requests, duration));
    }

    private static ByteBuf post(String path, Map<String, String> headers, String body) {
        var head = new StringBuilder("POST " + path + " HTTP/1.1\r\nhost: 127.0.0.1\r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        byte[] bytes = (head + "content-length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body).getBytes(UTF_8);
        return Unpooled.wrappedBuffer(
                ByteBuffer.allocateDirect(bytes.length).put(bytes).flip());
    }

    @Override
    public void close() {
        pdp.shutdownNow();
    }
}
