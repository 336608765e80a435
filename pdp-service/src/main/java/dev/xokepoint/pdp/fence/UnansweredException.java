package dev.xokepoint.pdp.fence;

import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.tokens.TokenException;
import org.slf4j.LoggerFactory;

/// Why a request ends without an answer that the fence confirmed.
public final class UnansweredException extends RuntimeException {
    private final Reason reason;

    public UnansweredException(Reason reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
    }

    /// Any other failure is a fault of ours, and blocks as well.
    public static UnansweredException of(Throwable failure) {
        if (failure instanceof UnansweredException blocked) {
            return blocked;
        }
        if (failure instanceof TokenException token) {
            return new UnansweredException(token.reason(), Words.of(token));
        }
        LoggerFactory.getLogger(UnansweredException.class).error("A decision failed", failure);
        return new UnansweredException(Reason.REASON_PDP_UNAVAILABLE, "The PDP failed: see its log");
    }

    public static UnansweredException openFga(Throwable failure) {
        return new UnansweredException(
                Reason.REASON_OPENFGA_UNAVAILABLE, "OpenFGA gave no answer: " + Words.of(failure));
    }

    public static UnansweredException late() {
        return new UnansweredException(Reason.REASON_DEADLINE_EXCEEDED, "Authorization did not end within 6 s");
    }

    public Reason reason() {
        return reason;
    }

    public String detail() {
        return Words.of(this);
    }
}
