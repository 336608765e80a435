package dev.xokepoint.pdp.adapters.agentgateway;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.xokepoint.kit.Unary;
import dev.xokepoint.pdp.adapters.Desk;
import dev.xokepoint.proto.agentgateway.ExtMcpGrpc;
import dev.xokepoint.proto.agentgateway.McpRequest;
import dev.xokepoint.proto.agentgateway.McpRequestResult;
import dev.xokepoint.proto.agentgateway.McpResponse;
import dev.xokepoint.proto.agentgateway.McpResponseResult;
import io.grpc.stub.StreamObserver;

/// agentgateway's ExtMcp. A target's name there is the server's name here.
public final class ExtMcp extends ExtMcpGrpc.ExtMcpImplBase {
    private final Desk desk;

    public ExtMcp(Desk desk) {
        this.desk = desk;
    }

    @Override
    public void checkRequest(McpRequest request, StreamObserver<McpRequestResult> gateway) {
        Unary.answer(gateway, new RequestCheck(desk, request).run());
    }

    @Override
    public void checkResponse(McpResponse response, StreamObserver<McpResponseResult> gateway) {
        Unary.answer(gateway, completedFuture(new ResponseCheck(desk, response).run()));
    }
}
