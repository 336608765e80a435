package dev.xokepoint.kit;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.CommitRequest;
import dev.xokepoint.proto.audit.v1.CommitResponse;
import dev.xokepoint.proto.audit.v1.ReportRequest;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrpcTest {
    private static final class Audit extends AuditServiceGrpc.AuditServiceImplBase {
        @Override
        public void commit(CommitRequest request, StreamObserver<CommitResponse> caller) {
            Unary.answer(caller, completedFuture(CommitResponse.getDefaultInstance()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "pdp-secret, OK, PERMISSION_DENIED",
        "pdp-next, OK, PERMISSION_DENIED",
        "pep-secret, PERMISSION_DENIED, PERMISSION_DENIED",
        "guess, UNAUTHENTICATED, UNAUTHENTICATED"
    })
    void aMethodIsOpenOnlyToItsRoles(String credential, Status.Code commit, Status.Code unlisted) {
        String address = Grpc.IN_PROCESS + credential;
        var settings = new Settings(Map.of(
                "XOKEPOINT_AUDIT_LISTEN", address,
                "XOKEPOINT_AUDIT_ADDRESS", address,
                "XOKEPOINT_CREDENTIAL", credential,
                "XOKEPOINT_PDP_CREDENTIAL_SHA256",
                        Credentials.digest("pdp-secret") + ", " + Credentials.digest("pdp-next"),
                "XOKEPOINT_PEP_CREDENTIAL_SHA256", Credentials.digest("pep-secret")));
        try (var grpc = new Grpc(settings, Role.AUDIT)) {
            grpc.serve(
                    new Audit(),
                    Map.of(
                            AuditServiceGrpc.getCommitMethod(), Set.of(Role.PDP),
                            AuditServiceGrpc.getGetRecordMethod(), Set.of(Role.PEP)));
            var stub = AuditServiceGrpc.newStub(grpc.channelTo(Role.AUDIT));

            assertThat(status(Unary.call(stub::commit, CommitRequest.getDefaultInstance())))
                    .isEqualTo(commit);
            assertThat(status(Unary.call(stub::report, ReportRequest.getDefaultInstance())))
                    .isEqualTo(unlisted);
        }
    }

    @Test
    void aStrangerMayAskForHealthButSendNothingLarge() throws IOException {
        String address;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "127.0.0.1:" + free.getLocalPort();
        }
        try (var grpc = new Grpc(
                new Settings(Map.of("XOKEPOINT_AUDIT_LISTEN", address, "XOKEPOINT_AT", address)), Role.AUDIT)) {
            grpc.serve(new Audit(), Map.of());
            var health = HealthGrpc.newStub(grpc.channel("AT", "guess")).withWaitForReady();
            var request = HealthCheckRequest.newBuilder();
            assertThat(status(Unary.call(
                            health::check, request.setService("x".repeat(5000)).build())))
                    .isNotEqualTo(Status.Code.OK);
            assertThat(status(Unary.call(health::check, request.setService("").build())))
                    .isEqualTo(Status.Code.OK);
        }
    }

    private static Status.Code status(CompletableFuture<?> call) {
        return call.handle((_, failure) -> failure == null
                        ? Status.Code.OK
                        : Status.fromThrowable(failure).getCode())
                .join();
    }

    @Test
    void aDigestIsOfASecretThatIsNotEmpty() {
        String good = Credentials.digest("secret");
        assertThat(new Settings(Map.of("XOKEPOINT_X", good.toUpperCase(Locale.ROOT))).requireDigest("X"))
                .isEqualTo(good);
        for (String bad : List.of(Credentials.digest(""), good + "  -", "secret")) {
            assertThatThrownBy(() -> new Settings(Map.of("XOKEPOINT_X", bad)).requireDigest("X"))
                    .isInstanceOf(StartException.class)
                    .hasMessageContaining("XOKEPOINT_X must be the SHA-256")
                    .hasMessageNotContaining(good);
        }
    }

    @Test
    void plaintextOffLoopbackNeedsAMesh() {
        assertThatThrownBy(() -> new Settings(Map.of()).requireProtected("PDP_ADDRESS", "pdp.example.com"))
                .isInstanceOf(StartException.class)
                .hasMessageContaining("XOKEPOINT_MESH_TLS");
        new Settings(Map.of("XOKEPOINT_MESH_TLS", "true")).requireProtected("PDP_ADDRESS", "pdp.example.com");
    }

    @ParameterizedTest
    @CsvSource({"localhost,true", "127.8.0.1,true", "[::1],true", "0.0.0.0,false", "127.0.0.1.example.com,false"})
    void loopbackIsJudgedBySpelling(String host, boolean loopback) {
        assertThat(Loopback.isHost(host)).isEqualTo(loopback);
    }
}
