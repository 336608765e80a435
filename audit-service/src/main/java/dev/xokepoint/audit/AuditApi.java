package dev.xokepoint.audit;

import dev.xokepoint.audit.chain.Checkpoints;
import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.audit.chain.Verification;
import dev.xokepoint.audit.commit.Upkeep;
import dev.xokepoint.audit.commit.Writer;
import dev.xokepoint.audit.lookup.Lookup;
import dev.xokepoint.audit.lookup.Search;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.audit.tally.Periods;
import dev.xokepoint.audit.tally.Problems;
import dev.xokepoint.audit.tally.Tallier;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.CommitChangesRequest;
import dev.xokepoint.proto.audit.v1.CommitChangesResponse;
import dev.xokepoint.proto.audit.v1.CommitRequest;
import dev.xokepoint.proto.audit.v1.CommitResponse;
import dev.xokepoint.proto.audit.v1.CountCallsRequest;
import dev.xokepoint.proto.audit.v1.CountCallsResponse;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.GetCheckpointsRequest;
import dev.xokepoint.proto.audit.v1.GetCheckpointsResponse;
import dev.xokepoint.proto.audit.v1.GetRecordRequest;
import dev.xokepoint.proto.audit.v1.GetRecordResponse;
import dev.xokepoint.proto.audit.v1.ListProblemsRequest;
import dev.xokepoint.proto.audit.v1.ListProblemsResponse;
import dev.xokepoint.proto.audit.v1.ReportRequest;
import dev.xokepoint.proto.audit.v1.ReportResponse;
import dev.xokepoint.proto.audit.v1.SearchRequest;
import dev.xokepoint.proto.audit.v1.SearchResponse;
import dev.xokepoint.proto.audit.v1.VerifyRequest;
import dev.xokepoint.proto.audit.v1.VerifyResponse;
import dev.xokepoint.records.Decisions;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/// The audit service's gRPC methods.
final class AuditApi extends AuditServiceGrpc.AuditServiceImplBase {
    private final Writer writer;
    private final Store store;
    private final Seals seals;
    private final Upkeep upkeep;
    private final Tallier tallier;

    AuditApi(Writer writer, Store store, Seals seals, Upkeep upkeep, Tallier tallier) {
        this.writer = writer;
        this.store = store;
        this.seals = seals;
        this.upkeep = upkeep;
        this.tallier = tallier;
    }

    @Override
    public void commit(CommitRequest request, StreamObserver<CommitResponse> caller) {
        write(
                Entries.newBuilder().addAllDecisions(request.getDecisionsList()),
                caller,
                CommitResponse.getDefaultInstance());
    }

    @Override
    public void report(ReportRequest request, StreamObserver<ReportResponse> caller) {
        if (request.getRefusalsList().stream().anyMatch(refusal -> Decisions.runs(refusal.getVerdict()))) {
            caller.onError(Status.INVALID_ARGUMENT
                    .withDescription("Only a committed decision can let a tool run.")
                    .asException());
            return;
        }
        write(
                Entries.newBuilder()
                        .addAllOutcomes(request.getOutcomesList())
                        .addAllRefusals(request.getRefusalsList()),
                caller,
                ReportResponse.getDefaultInstance());
    }

    @Override
    public void commitChanges(CommitChangesRequest request, StreamObserver<CommitChangesResponse> caller) {
        write(
                Entries.newBuilder().addAllChanges(request.getChangesList()),
                caller,
                CommitChangesResponse.getDefaultInstance());
    }

    private <R> void write(Entries.Builder entries, StreamObserver<R> caller, R response) {
        Unary.answer(
                caller,
                writer.write(entries.build(), Context.current()::isCancelled).thenApply(_ -> response));
    }

    @Override
    public void getRecord(GetRecordRequest request, StreamObserver<GetRecordResponse> caller) {
        answer(
                caller,
                () -> store.transaction(database -> Lookup.find(database, request.getReferenceCode()))
                        .map(found ->
                                GetRecordResponse.newBuilder().setRecord(found).build())
                        .orElseThrow(Status.NOT_FOUND::asRuntimeException));
    }

    @Override
    public void search(SearchRequest request, StreamObserver<SearchResponse> caller) {
        answer(caller, () -> store.transaction(database -> Search.page(database, request)));
    }

    @Override
    public void listProblems(ListProblemsRequest request, StreamObserver<ListProblemsResponse> caller) {
        answer(caller, () -> counted(database -> Problems.list(database, request)));
    }

    @Override
    public void countCalls(CountCallsRequest request, StreamObserver<CountCallsResponse> caller) {
        answer(caller, () -> counted(database -> Periods.count(database, request)));
    }

    private <T> T counted(Store.Work<T> reader) {
        try {
            tallier.countOn();
        } catch (IllegalStateException e) {
            // On a full disk, what was counted before can still be read.
            LoggerFactory.getLogger(AuditApi.class).debug("The latest commits are not counted", e);
        }
        return store.transaction(reader);
    }

    @Override
    public void verify(VerifyRequest request, StreamObserver<VerifyResponse> caller) {
        answer(caller, () -> {
            upkeep.checkpoint();
            return store.transaction(database -> Verification.run(database, seals, request.getCheckpointsList()));
        });
    }

    @Override
    public void getCheckpoints(GetCheckpointsRequest request, StreamObserver<GetCheckpointsResponse> caller) {
        answer(caller, () -> {
            upkeep.checkpoint();
            return GetCheckpointsResponse.newBuilder()
                    .addAllCheckpoints(store.transaction(Checkpoints::all))
                    .build();
        });
    }

    private static <R> void answer(StreamObserver<R> caller, Supplier<R> blocking) {
        Unary.answer(caller, CompletableFuture.supplyAsync(blocking, Thread::startVirtualThread));
    }
}
