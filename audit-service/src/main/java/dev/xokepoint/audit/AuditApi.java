package dev.xokepoint.audit;

import dev.xokepoint.audit.commit.Writer;
import dev.xokepoint.audit.lookup.Lookup;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.CommitRequest;
import dev.xokepoint.proto.audit.v1.CommitResponse;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.GetRecordRequest;
import dev.xokepoint.proto.audit.v1.GetRecordResponse;
import dev.xokepoint.proto.audit.v1.ReportRequest;
import dev.xokepoint.proto.audit.v1.ReportResponse;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.ReferenceCode;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;

/// The audit service's gRPC methods.
final class AuditApi extends AuditServiceGrpc.AuditServiceImplBase {
    private final Writer writer;
    private final Lookup lookup;

    AuditApi(Writer writer, Lookup lookup) {
        this.writer = writer;
        this.lookup = lookup;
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

    private <R> void write(Entries.Builder entries, StreamObserver<R> caller, R response) {
        Unary.answer(
                caller,
                writer.write(entries.build(), Context.current()::isCancelled).thenApply(_ -> response));
    }

    @Override
    public void getRecord(GetRecordRequest request, StreamObserver<GetRecordResponse> caller) {
        Unary.answer(
                caller,
                CompletableFuture.supplyAsync(
                        () -> ReferenceCode.parse(request.getReferenceCode())
                                .flatMap(lookup::find)
                                .map(found -> GetRecordResponse.newBuilder()
                                        .setRecord(found)
                                        .build())
                                .orElseThrow(Status.NOT_FOUND::asRuntimeException),
                        Thread::startVirtualThread));
    }
}
