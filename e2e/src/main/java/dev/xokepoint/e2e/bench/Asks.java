package dev.xokepoint.e2e.bench;

import static com.google.protobuf.ByteString.copyFromUtf8;

import com.google.common.collect.Lists;
import dev.xokepoint.e2e.bench.GrpcLoad.Ask;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.proto.agentgateway.ExtMcpGrpc;
import dev.xokepoint.proto.agentgateway.McpHeader;
import dev.xokepoint.proto.agentgateway.McpRequest;
import dev.xokepoint.proto.agentgateway.McpRequestResult;
import dev.xokepoint.proto.envoy.AuthorizationGrpc;
import dev.xokepoint.proto.envoy.CheckRequest;
import dev.xokepoint.proto.envoy.CheckResponse;
import dev.xokepoint.proto.pdp.v1.DecideBatchRequest;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import dev.xokepoint.proto.pdp.v1.Verdict;
import io.grpc.Channel;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/// A workload's calls, as an outside gateway puts them to the PDP over gRPC.
record Asks(Channel pdp) {
    private static final int BATCH = 16;

    List<Ask> of(Workload.Via via, List<Sent> calls) {
        return switch (via) {
            case DECIDE -> calls.stream().map(this::decide).toList();
            case DECIDE_BATCH ->
                Lists.partition(calls, BATCH).stream().map(this::decideBatch).toList();
            case EXT_AUTHZ -> calls.stream().map(this::check).toList();
            case EXT_MCP -> calls.stream().map(this::checkRequest).toList();
            case MCP_2025, MCP_2026, AUTHZEN -> throw new IllegalArgumentException(via + " is no gRPC");
        };
    }

    private static DecideRequest question(Sent call) {
        return DecideRequest.newBuilder()
                .setToken(call.token())
                .setServer(Scenario.SERVER)
                .setTool(call.request().tool())
                .setArgumentsJson(copyFromUtf8(call.request().arguments()))
                .build();
    }

    private static boolean allows(DecideResponse answer) {
        return answer.getVerdict() == Verdict.VERDICT_ALLOW;
    }

    private Ask decide(Sent call) {
        return one(PdpServiceGrpc.newStub(pdp)::decide, question(call), Asks::allows);
    }

    private Ask check(Sent call) {
        var request = CheckRequest.newBuilder();
        var http = request.getAttributesBuilder()
                .getRequestBuilder()
                .getHttpBuilder()
                .setMethod("POST")
                .setPath("/mcp/" + Scenario.SERVER)
                .setRawBody(copyFromUtf8(call.body(false)));
        call.headers(false)
                .forEach((name, value) -> http.getHeaderMapBuilder()
                        .addHeadersBuilder()
                        .setKey(name)
                        .setRawValue(copyFromUtf8(value)));
        http.getHeaderMapBuilder()
                .addHeadersBuilder()
                .setKey("x-envoy-auth-partial-body")
                .setRawValue(copyFromUtf8("false"));
        return one(AuthorizationGrpc.newStub(pdp)::check, request.build(), CheckResponse::hasOkResponse);
    }

    private Ask checkRequest(Sent call) {
        var request = McpRequest.newBuilder()
                .addServiceNames(Scenario.SERVER)
                .setMethod(call.request().method())
                .setMcpRequest(copyFromUtf8(call.params(false)));
        call.headers(false)
                .forEach((name, value) ->
                        request.addHeaders(McpHeader.newBuilder().setKey(name).setValue(copyFromUtf8(value))));
        return one(ExtMcpGrpc.newStub(pdp)::checkRequest, request.build(), McpRequestResult::hasPass);
    }

    private static <Q, R> Ask one(BiConsumer<Q, StreamObserver<R>> method, Q request, Predicate<R> allowed) {
        return () -> Unary.call(method, request).thenApply(answer -> {
            if (!allowed.test(answer)) {
                throw new IllegalStateException("A call was answered with " + answer);
            }
            return 1;
        });
    }

    private Ask decideBatch(List<Sent> calls) {
        var request = DecideBatchRequest.newBuilder()
                .addAllCalls(Lists.transform(calls, Asks::question))
                .build();
        return () -> {
            var done = new CompletableFuture<Integer>();
            PdpServiceGrpc.newStub(pdp).decideBatch(request, new StreamObserver<>() {
                private int allowed;

                @Override
                public void onNext(DecideBatchResponse some) {
                    some.getAnswersList().forEach(answer -> allowed += allows(answer.getDecision()) ? 1 : 0);
                }

                @Override
                public void onError(Throwable failure) {
                    done.completeExceptionally(failure);
                }

                @Override
                public void onCompleted() {
                    if (allowed != calls.size()) {
                        onError(new IllegalStateException("Only " + allowed + " calls of a batch were allowed"));
                    }
                    done.complete(allowed);
                }
            });
            return done;
        };
    }
}
