package dev.xokepoint.pep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.protobuf.ByteString;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.ReportRequest;
import dev.xokepoint.proto.audit.v1.ReportResponse;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.CatalogServiceGrpc;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.FollowRequest;
import dev.xokepoint.proto.catalog.v1.FollowResponse;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.proto.pdp.v1.DecideBatchRequest;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.StreamObserver;
import io.grpc.stub.StreamObservers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/// A real PEP between a scripted PDP and a scripted server, for what the real ones cannot be made to do.
final class Surroundings implements AutoCloseable {
    static final int MAX_REQUEST_BYTES = 200_000;

    static final List<String> TOOLS = List.of("t", "T", "é\"/😀");

    /// The `old` ones speak 2025-11-25. The limit that one is named for is 700 ms.
    private static final List<String> SERVERS = List.of("a", "idle", "total", "old", "old-idle", "old-total");

    private static final ByteString DEFINITION =
            ByteString.copyFromUtf8("{\"name\":\"t\",\"inputSchema\":{\"type\":\"object\"}}");
    private static final String SERVICES = "in-process:around-the-pep";

    final AtomicInteger runs = new AtomicInteger();

    /// The ids in the cancellations that the server got.
    final BlockingQueue<String> cancelled = new LinkedBlockingQueue<>();

    final int port;
    final String token;
    volatile Consumer<StreamObserver<DecideBatchResponse>> pdp;
    volatile HttpHandler tool;
    volatile DecideRequest asked;

    private final Map<String, CompletableFuture<Outcome.Kind>> outcomes = new ConcurrentHashMap<>();
    private final RSAKey key = new RSAKeyGenerator(2048).keyID("k").generate();
    private final HttpServer upstream;
    private final io.grpc.Server services;
    private final Service pep;

    Surroundings() throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        upstream = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::serve);
        upstream.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        upstream.start();
        services = InProcessServerBuilder.forName(SERVICES)
                .addService(new Catalog())
                .addService(new Pdp())
                .addService(new Audit())
                .build()
                .start();
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        pep = Pep.start(settings(), InstantSource.system());
        pep.ready().toCompletableFuture().get(20, SECONDS);
        token = token("ann", "bot", 600);
    }

    String token(String subject, String agent, int seconds) throws JOSEException {
        var claims = new JWTClaimsSet.Builder()
                .issuer("https://idp.test/")
                .subject(subject)
                .audience(SERVERS.stream()
                        .map(name -> "https://gw.test/mcp/" + name)
                        .toList())
                .claim("azp", agent)
                .claim("exp", Instant.now().getEpochSecond() + seconds);
        var jwt = new SignedJWT(new JWSHeader(JWSAlgorithm.RS256), claims.build());
        jwt.sign(new RSASSASigner(key));
        return jwt.serialize();
    }

    /// Serves everything but calls, which go to [#tool].
    private void serve(HttpExchange http) throws IOException {
        Value request = read(http);
        switch (request.get("method").text()) {
            case "tools/call" -> {
                runs.incrementAndGet();
                http.setStreams(new ByteArrayInputStream(request.toBytes()), null);
                tool.handle(http);
            }
            case "initialize", "server/discover" ->
                json(
                        http,
                        200,
                        request,
                        "\"result\":{\"protocolVersion\":\"2025-11-25\",\"supportedVersions\":[\"2026-07-28\"]}");
            default -> {
                if (request.get("method").text().equals("notifications/cancelled")) {
                    cancelled.add(request.get("params").get("requestId").json());
                }
                http.sendResponseHeaders(202, -1);
                http.close();
            }
        }
    }

    static Value read(HttpExchange http) throws IOException {
        return Value.of(new String(http.getRequestBody().readAllBytes(), UTF_8));
    }

    static void json(HttpExchange http, int status, Value request, String member) throws IOException {
        byte[] body = ("{\"jsonrpc\":\"2.0\",\"id\":" + request.get("id").json() + "," + member + "}").getBytes(UTF_8);
        http.getResponseHeaders().add("Content-Type", "application/json");
        http.sendResponseHeaders(status, body.length);
        http.getResponseBody().write(body);
        http.close();
    }

    Settings settings() {
        return new Settings(Map.of(
                "XOKEPOINT_GATEWAY_LISTEN",
                "127.0.0.1:" + port,
                "XOKEPOINT_MAX_REQUEST_BYTES",
                Integer.toString(MAX_REQUEST_BYTES),
                "XOKEPOINT_MAX_REQUEST_SECONDS",
                "1",
                "XOKEPOINT_MAX_IDLE_SECONDS",
                "2",
                "XOKEPOINT_ALLOWED_ORIGINS",
                "https://app.test",
                "XOKEPOINT_CREDENTIAL",
                "secret",
                "XOKEPOINT_PDP_ADDRESS",
                SERVICES,
                "XOKEPOINT_AUDIT_ADDRESS",
                SERVICES,
                "XOKEPOINT_CATALOG_ADDRESS",
                SERVICES));
    }

    Outcome.Kind lastOutcome() throws Exception {
        return outcome(asked.getReferenceCode()).get(10, SECONDS);
    }

    private CompletableFuture<Outcome.Kind> outcome(String referenceCode) {
        return outcomes.computeIfAbsent(referenceCode, _ -> new CompletableFuture<>());
    }

    private final class Catalog extends CatalogServiceGrpc.CatalogServiceImplBase {
        @Override
        public StreamObserver<FollowRequest> follow(StreamObserver<FollowResponse> follower) {
            var installation = Installation.newBuilder().setPublicUrl("https://gw.test");
            var connection = Connection.newBuilder()
                    .setName("local")
                    .setEnabled(true)
                    .setIssuer("https://idp.test/")
                    .setJwksJson(new JWKSet(key).toString())
                    .setSubjectClaim("sub")
                    .setAgentClaim("azp");
            var snapshot = FollowResponse.newBuilder()
                    .putChanged(
                            "i", Part.newBuilder().setInstallation(installation).build())
                    .putChanged("c", Part.newBuilder().setConnection(connection).build());
            SERVERS.forEach(name -> addServer(snapshot, name));
            for (String name : List.of("bot", "other")) {
                var agent = Agent.newBuilder().setName(name).setEnabled(true);
                snapshot.putChanged(
                        "agent " + name, Part.newBuilder().setAgent(agent).build());
            }
            follower.onNext(snapshot.build());
            return new StreamObserver<>() {
                @Override
                public void onNext(FollowRequest confirmation) {}

                @Override
                public void onError(Throwable left) {}

                @Override
                public void onCompleted() {}
            };
        }
    }

    private void addServer(FollowResponse.Builder snapshot, String name) {
        var server = Server.newBuilder()
                .setName(name)
                .setEnabled(true)
                .setUrl("http://127.0.0.1:" + upstream.getAddress().getPort())
                .setTransport(Server.Transport.TRANSPORT_STREAMABLE_HTTP)
                .setProtocolVersion(name.startsWith("old") ? "2025-11-25" : "2026-07-28")
                .setIdleMillis(name.endsWith("idle") ? 700 : 30_000)
                .setTotalMillis(name.endsWith("total") ? 700 : 60_000);
        snapshot.putChanged(
                "server " + name, Part.newBuilder().setServer(server).build());
        for (String toolName : TOOLS) {
            var held = Tool.newBuilder()
                    .setServer(name)
                    .setName(toolName)
                    .setVersion("v1")
                    .setDefinitionJson(DEFINITION);
            snapshot.putChanged(
                    "tool " + name + " " + toolName,
                    Part.newBuilder().setTool(held).build());
        }
    }

    private final class Pdp extends PdpServiceGrpc.PdpServiceImplBase {
        @Override
        public void decideBatch(DecideBatchRequest batch, StreamObserver<DecideBatchResponse> answers) {
            asked = batch.getCalls(0);
            pdp.accept(answers);
        }

        @Override
        public void listTools(ListToolsRequest request, StreamObserver<ListToolsResponse> answer) {
            StreamObservers.nextAndComplete(
                    answer,
                    ListToolsResponse.newBuilder()
                            .addDefinitionsJson(DEFINITION)
                            .build());
        }
    }

    private final class Audit extends AuditServiceGrpc.AuditServiceImplBase {
        @Override
        public void report(ReportRequest report, StreamObserver<ReportResponse> done) {
            report.getOutcomesList()
                    .forEach(entry -> outcome(entry.getReferenceCode()).complete(entry.getKind()));
            StreamObservers.nextAndComplete(done, ReportResponse.getDefaultInstance());
        }
    }

    @Override
    public void close() {
        pep.close();
        services.shutdownNow();
        upstream.stop(0);
    }
}
