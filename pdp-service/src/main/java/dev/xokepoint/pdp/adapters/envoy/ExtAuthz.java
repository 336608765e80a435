package dev.xokepoint.pdp.adapters.envoy;

import dev.xokepoint.kit.Unary;
import dev.xokepoint.pdp.adapters.Desk;
import dev.xokepoint.proto.envoy.AuthorizationGrpc;
import dev.xokepoint.proto.envoy.CheckRequest;
import dev.xokepoint.proto.envoy.CheckResponse;
import io.grpc.stub.StreamObserver;

/// Envoy's `ext_authz`. Envoy shows each request, cannot change its body, and shows no response.
public final class ExtAuthz extends AuthorizationGrpc.AuthorizationImplBase {
    private final Desk desk;

    public ExtAuthz(Desk desk) {
        this.desk = desk;
    }

    @Override
    public void check(CheckRequest request, StreamObserver<CheckResponse> envoy) {
        Unary.answer(envoy, new Check(desk, Arrival.of(request.getAttributes())).run());
    }
}
