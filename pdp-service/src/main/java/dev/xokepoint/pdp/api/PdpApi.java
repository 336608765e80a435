package dev.xokepoint.pdp.api;

import dev.xokepoint.kit.Unary;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.proto.pdp.v1.DecideBatchRequest;
import dev.xokepoint.proto.pdp.v1.DecideBatchResponse;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import dev.xokepoint.proto.pdp.v1.ReportOutcomeRequest;
import dev.xokepoint.proto.pdp.v1.ReportOutcomeResponse;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;

/// The PDP's own gRPC methods.
public final class PdpApi extends PdpServiceGrpc.PdpServiceImplBase {
    /// A batch is judged in one turn of the loop that every caller shares.
    private static final int MAX_BATCH = 256;

    private final Authorizer authorizer;
    private final ScheduledExecutorService loop;

    public PdpApi(Authorizer authorizer, ScheduledExecutorService loop) {
        this.authorizer = authorizer;
        this.loop = loop;
    }

    @Override
    public void decide(DecideRequest request, StreamObserver<DecideResponse> caller) {
        Unary.answer(caller, authorizer.decide(Asker.calling(), request));
    }

    @Override
    public void decideBatch(DecideBatchRequest request, StreamObserver<DecideBatchResponse> caller) {
        Asker asker = Asker.calling();
        if (asker.isOutside() && request.getCallsCount() > MAX_BATCH) {
            caller.onError(tooMany("calls"));
        } else {
            authorizer.decideAll(asker, request.getCallsList(), new BatchAnswers(caller, loop));
        }
    }

    @Override
    public void listTools(ListToolsRequest request, StreamObserver<ListToolsResponse> caller) {
        Unary.answer(caller, authorizer.list(Asker.calling(), request));
    }

    @Override
    public void reportOutcome(ReportOutcomeRequest request, StreamObserver<ReportOutcomeResponse> caller) {
        if (request.getOutcomesCount() > MAX_BATCH) {
            caller.onError(tooMany("outcomes"));
            return;
        }
        Asker asker = Asker.calling();
        var response = ReportOutcomeResponse.newBuilder();
        for (int i = 0; i < request.getOutcomesCount(); i++) {
            int index = i;
            authorizer
                    .report(asker, request.getOutcomes(i))
                    .ifPresent(fault ->
                            response.addRejectionsBuilder().setIndex(index).setMessage(fault));
        }
        Unary.answer(caller, CompletableFuture.completedFuture(response.build()));
    }

    private static Exception tooMany(String what) {
        return Status.INVALID_ARGUMENT
                .withDescription("A request may hold " + MAX_BATCH + " " + what + " at most.")
                .asException();
    }
}
