package dev.xokepoint.catalog.explain;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAVAILABLE;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.xokepoint.catalog.history.Courier;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc.AuditServiceBlockingStub;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Filter;
import dev.xokepoint.proto.audit.v1.GetCheckpointsRequest;
import dev.xokepoint.proto.audit.v1.GetCheckpointsResponse;
import dev.xokepoint.proto.audit.v1.GetRecordRequest;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.audit.v1.SearchRequest;
import dev.xokepoint.proto.audit.v1.VerifyRequest;
import dev.xokepoint.records.Micros;
import dev.xokepoint.records.ReferenceCode;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/// Asks the audit service, for an administrator.
public final class Records {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_READ = 1_000_000;
    private static final Duration VERIFY_TIMEOUT = Duration.ofHours(12);

    /// `next` is null on the last page.
    public record Page(List<Shown> records, @Nullable String next) {}

    public record Finding(String kind, List<String> referenceCodes, String detail) {}

    public record Verified(boolean intact, long commits, long entries, long findingsInAll, List<Finding> findings) {}

    /// How many calls were read, with a warning if there are more.
    public record Read(long calls, List<String> warnings) {}

    private final Channel audit;
    private final Courier courier;

    public Records(Channel audit, Courier courier) {
        this.audit = audit;
        this.courier = courier;
    }

    Record find(ReferenceCode code) {
        var request =
                GetRecordRequest.newBuilder().setReferenceCode(code.toString()).build();
        return ask(TIMEOUT, stub -> stub.getRecord(request)).getRecord();
    }

    public Page search(Map<String, String> parameters) {
        var request = Query.of(parameters);
        var page = askAfterChanges(TIMEOUT, stub -> stub.search(request));
        return new Page(
                page.getRecordsList().stream().map(Shown::of).toList(),
                page.hasNext() ? Query.spell(page.getNext()) : null);
    }

    /// Gives `reader` the calls that match the typed filters and `narrower`, newest first, a page at a time.
    public Read readCalls(Map<String, String> filters, Filter.Builder narrower, Consumer<List<Decision>> reader) {
        var request = SearchRequest.newBuilder().setPageSize(Query.MAX_PAGE);
        request.getFilterBuilder()
                .mergeFrom(Query.filter(filters))
                .mergeFrom(narrower.build())
                .setKind(Filter.Kind.KIND_CALL);
        for (long calls = 0; ; ) {
            var page = ask(TIMEOUT, stub -> stub.search(request.build()));
            List<Decision> found =
                    page.getRecordsList().stream().map(Record::getDecision).toList();
            reader.accept(found);
            calls += found.size();
            if (!page.hasNext()) {
                return new Read(calls, List.of());
            }
            if (calls >= MAX_READ) {
                return new Read(
                        calls,
                        List.of("Only the newest " + calls + " calls were read, back to "
                                + Micros.instant(page.getNext().getTimeMicros()) + ". A filter reaches further."));
            }
            request.setAfter(page.getNext());
        }
    }

    public Problems problems(Map<String, String> parameters) {
        var request = Query.problems(parameters);
        return Problems.of(ask(TIMEOUT, stub -> stub.listProblems(request)));
    }

    public Activity activity(Range range, Instant now) {
        return Activity.of(ask(TIMEOUT, stub -> stub.countCalls(range.until(now))));
    }

    /// One line of text, to keep outside the database.
    public String checkpoint() {
        var all = askAfterChanges(TIMEOUT, stub -> stub.getCheckpoints(GetCheckpointsRequest.getDefaultInstance()));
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
        var report = askAfterChanges(VERIFY_TIMEOUT, stub -> stub.verify(request.build()));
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

    /// So an administrator finds their own change at once.
    private <T> T askAfterChanges(Duration timeout, Function<AuditServiceBlockingStub, T> question) {
        return ask(timeout, stub -> {
            try {
                courier.deliver();
            } catch (StatusRuntimeException | JdbiException keptForLater) {
                // A trail that takes no more, as on a full disk, can still be read.
            }
            return question.apply(stub.withDeadlineAfter(timeout));
        });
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
