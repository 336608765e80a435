package dev.xokepoint.catalog.explain;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAVAILABLE;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc.AuditServiceBlockingStub;
import dev.xokepoint.proto.audit.v1.GetCheckpointsRequest;
import dev.xokepoint.proto.audit.v1.GetCheckpointsResponse;
import dev.xokepoint.proto.audit.v1.GetRecordRequest;
import dev.xokepoint.proto.audit.v1.VerifyRequest;
import dev.xokepoint.records.ReferenceCode;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Asks the audit service, for an administrator.
public final class Records {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration VERIFY_TIMEOUT = Duration.ofHours(12);

    /// `next` is null on the last page.
    public record Page(List<Explanation> records, @Nullable String next) {}

    public record Finding(String kind, List<String> referenceCodes, String detail) {}

    public record Verified(boolean intact, long commits, long entries, long findingsInAll, List<Finding> findings) {}

    private final Channel audit;

    public Records(Channel audit) {
        this.audit = audit;
    }

    public Explanation explain(String typedCode) {
        String code = ReferenceCode.parseTyped(typedCode)
                .orElseThrow(() ->
                        INVALID.because(Hints.quote(typedCode) + " is not a reference code such as XK-7H2M-9QRT-C4WD."))
                .toString();
        var request = GetRecordRequest.newBuilder().setReferenceCode(code).build();
        return Explanation.of(ask(TIMEOUT, stub -> stub.getRecord(request)).getRecord());
    }

    public Page search(Map<String, String> parameters) {
        var request = Query.of(parameters);
        var page = ask(TIMEOUT, stub -> stub.search(request));
        return new Page(
                page.getRecordsList().stream().map(Explanation::of).toList(),
                page.hasNext() ? Query.spell(page.getNext()) : null);
    }

    /// One line of text, to keep outside the database.
    public String checkpoint() {
        var all = ask(TIMEOUT, stub -> stub.getCheckpoints(GetCheckpointsRequest.getDefaultInstance()));
        return Base64.getEncoder().encodeToString(all.toByteArray());
    }

    /// `checkpoints` are what [#checkpoint] gave earlier.
    public Verified verify(List<String> checkpoints) {
        var request = VerifyRequest.newBuilder();
        for (String checkpoint : checkpoints) {
            try {
                request.addAllCheckpoints(
                        GetCheckpointsResponse.parseFrom(Base64.getDecoder().decode(checkpoint))
                                .getCheckpointsList());
            } catch (IllegalArgumentException | InvalidProtocolBufferException e) {
                throw INVALID.because(Hints.quote(checkpoint) + " is not what `xokepoint audit checkpoint` prints.");
            }
        }
        var report = ask(VERIFY_TIMEOUT, stub -> stub.verify(request.build()));
        return new Verified(
                report.getFindingsInAll() == 0,
                report.getCommits(),
                report.getEntries(),
                report.getFindingsInAll(),
                report.getFindingsList().stream()
                        .map(found -> new Finding(
                                Words.of(found.getKind()), found.getReferenceCodesList(), found.getDetail()))
                        .toList());
    }

    private <T> T ask(Duration timeout, Function<AuditServiceBlockingStub, T> question) {
        try {
            return question.apply(AuditServiceGrpc.newBlockingStub(audit).withDeadlineAfter(timeout));
        } catch (StatusRuntimeException e) {
            throw e.getStatus().getCode() == Status.Code.NOT_FOUND
                    ? NOT_FOUND.because(
                            "No record has this code. If its record could not be written, the gateway's log has it.")
                    : UNAVAILABLE.because("The audit service is unavailable (" + Words.of(e) + ").");
        }
    }
}
