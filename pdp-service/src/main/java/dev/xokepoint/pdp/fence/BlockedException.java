package dev.xokepoint.pdp.fence;

import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Reason;
import org.slf4j.LoggerFactory;

/// Why no answer could be confirmed.
public final class BlockedException extends RuntimeException {
    private final Reason reason;

    public BlockedException(Reason reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
    }

    /// Any other failure is a fault of ours, and blocks as well.
    public static BlockedException of(Throwable failure) {
        if (failure instanceof BlockedException blocked) {
            return blocked;
        }
        LoggerFactory.getLogger(BlockedException.class).error("A decision failed", failure);
        return new BlockedException(Reason.REASON_PDP_UNAVAILABLE, "The PDP failed: see its log");
    }

    public static BlockedException openFga(Throwable failure) {
        return new BlockedException(Reason.REASON_OPENFGA_UNAVAILABLE, "OpenFGA gave no answer: " + Words.of(failure));
    }

    public static BlockedException late() {
        return new BlockedException(Reason.REASON_DEADLINE_EXCEEDED, "Authorization did not end within 6 s");
    }

    public Reason reason() {
        return reason;
    }

    public String detail() {
        return Words.of(this);
    }
}
