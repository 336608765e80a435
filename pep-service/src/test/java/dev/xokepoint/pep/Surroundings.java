package dev.xokepoint.pep;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.protobuf.ByteString;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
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
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.StreamObserver;
import io.grpc.stub.StreamObservers;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/// A real PEP between a scripted PDP and a scripted server, for what the real ones cannot be made to do.
final class Surroundings implements AutoCloseable {
    static final int MAX_REQUEST_BYTES = 200_000;

    private static final String SERVICES = "in-process:around-the-pep";

    final AtomicInteger runs = new AtomicInteger();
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
        upstream = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", http -> {
            runs.incrementAndGet();
            tool.handle(http);
        });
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
        var claims = new JWTClaimsSet.Builder()
                .issuer("https://idp.test/")
                .subject("ann")
                .audience("https://gw.test/mcp/a")
                .claim("azp", "bot")
                .claim("exp", Instant.now().getEpochSecond() + 600);
        var jwt = new SignedJWT(new JWSHeader(JWSAlgorithm.RS256), claims.build());
        jwt.sign(new RSASSASigner(key));
        token = jwt.serialize();
    }

    Settings settings() {
        return new Settings(Map.of(
                "XOKEPOINT_GATEWAY_LISTEN",
                "127.0.0.1:" + port,
                "XOKEPOINT_MAX_REQUEST_BYTES",
                Integer.toString(MAX_REQUEST_BYTES),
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
            var server = Server.newBuilder()
                    .setName("a")
                    .setEnabled(true)
                    .setUrl("http://127.0.0.1:" + upstream.getAddress().getPort())
                    .setTransport(Server.Transport.TRANSPORT_STREAMABLE_HTTP)
                    .setProtocolVersion("2026-07-28")
                    .setIdleMillis(30_000)
                    .setTotalMillis(60_000);
            var held = Tool.newBuilder()
                    .setServer("a")
                    .setName("t")
                    .setVersion("v1")
                    .setDefinitionJson(ByteString.copyFromUtf8("{\"inputSchema\":{\"type\":\"object\"}}"));
            var agent = Agent.newBuilder().setName("bot").setEnabled(true);
            follower.onNext(FollowResponse.newBuilder()
                    .putChanged(
                            "i", Part.newBuilder().setInstallation(installation).build())
                    .putChanged("c", Part.newBuilder().setConnection(connection).build())
                    .putChanged("s", Part.newBuilder().setServer(server).build())
                    .putChanged("t", Part.newBuilder().setTool(held).build())
                    .putChanged("a", Part.newBuilder().setAgent(agent).build())
                    .build());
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

    private final class Pdp extends PdpServiceGrpc.PdpServiceImplBase {
        @Override
        public void decideBatch(DecideBatchRequest batch, StreamObserver<DecideBatchResponse> answers) {
            asked = batch.getCalls(0);
            pdp.accept(answers);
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
