package dev.xokepoint.e2e.rig;

import com.google.protobuf.ByteString;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.Pdp;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import java.io.IOException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// A PDP in this JVM, asked as a gateway asks it, about the tools of one server.
public final class PdpUnderTest implements AutoCloseable {
    public static final String SERVER = "git";

    private final String address = Rig.inProcessAddress();
    private final Service pdp;
    private final Grpc gateway;
    private final PdpServiceGrpc.PdpServiceStub stub;

    /// Returns once it holds the live snapshot.
    public PdpUnderTest(Rig rig, Map<String, String> overrides, InstantSource clock) throws IOException {
        var settings = new HashMap<>(overrides);
        settings.put(Role.PDP.listenSetting(), address);
        pdp = Pdp.start(rig.settings(Role.PDP, settings), clock);
        pdp.ready().toCompletableFuture().orTimeout(30, TimeUnit.SECONDS).join();
        gateway = new Grpc(rig.settings(Role.PEP, Map.of(Role.PDP.addressSetting(), address)), Role.PEP);
        stub = PdpServiceGrpc.newStub(gateway.channelTo(Role.PDP));
    }

    /// Where an outside gateway reaches it.
    public String address() {
        return address;
    }

    public CompletableFuture<DecideResponse> decide(String token, String tool, Map<String, ?> arguments) {
        var request = DecideRequest.newBuilder()
                .setToken(token)
                .setServer(SERVER)
                .setTool(tool)
                .setArgumentsJson(ByteString.copyFrom(Json.TRUSTED.mapper().writeValueAsBytes(arguments)));
        return Unary.call(stub::decide, request.build());
    }

    /// The names of the tools, or the HTTP status of the refusal.
    public CompletableFuture<List<String>> list(String token) {
        var request = ListToolsRequest.newBuilder().setToken(token).setServer(SERVER);
        return Unary.call(stub::listTools, request.build())
                .thenApply(list -> list.hasRefusal()
                        ? List.of(Integer.toString(list.getRefusal().getHttpStatus()))
                        : list.getDefinitionsJsonList().stream()
                                .map(tool -> Json.TRUSTED.mapper().readTree(tool.toByteArray()))
                                .map(tool -> tool.get("name").asString())
                                .toList());
    }

    /// A record's verdict and reason, such as `allow` or `deny no_grant`.
    public static String outcome(Decision decision) {
        return (Words.of(decision.getVerdict()) + " " + Words.of(decision.getReason())).replace(" unspecified", "");
    }

    @Override
    public void close() {
        gateway.close();
        pdp.close();
    }
}
