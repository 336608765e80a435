package dev.xokepoint.policy.cel;

import dev.cel.runtime.CelEvaluationException;
import java.util.Locale;

/// An expression gave no answer, which is never the same as false.
public final class ExpressionFailedException extends Exception {
    ExpressionFailedException(String message) {
        super(message, null, false, false);
    }

    /// Keeps only the kind of error: CEL's own message may quote an argument.
    ExpressionFailedException(CelEvaluationException failure) {
        this(failure.getErrorCode().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
}
