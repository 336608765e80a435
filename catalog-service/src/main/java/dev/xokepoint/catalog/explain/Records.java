package dev.xokepoint.catalog.explain;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAVAILABLE;

import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.GetRecordRequest;
import dev.xokepoint.records.ReferenceCode;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusException;
import java.time.Duration;

/// Finds records at the audit service.
public final class Records {
    private static final Duration TIMEOUT = Duration.ofSeconds(6);

    private final Channel audit;

    public Records(Channel audit) {
        this.audit = audit;
    }

    public Explanation explain(String typedCode) {
        String code = ReferenceCode.parseTyped(typedCode)
                .orElseThrow(() ->
                        INVALID.because(Hints.quote(typedCode) + " is not a reference code such as XK-7H2M-9QRT-C4WD."))
                .toString();
        try {
            return Explanation.of(AuditServiceGrpc.newBlockingV2Stub(audit)
                    .withDeadlineAfter(TIMEOUT)
                    .getRecord(
                            GetRecordRequest.newBuilder().setReferenceCode(code).build())
                    .getRecord());
        } catch (StatusException e) {
            throw e.getStatus().getCode() == Status.Code.NOT_FOUND
                    ? NOT_FOUND.because("No record has the code " + code
                            + ". If its record could not be written, the gateway's log has it.")
                    : UNAVAILABLE.because("The audit service is unavailable (" + Words.of(e) + ").");
        }
    }
}
