package dev.xokepoint.json;

import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;

/// The message is a clause that names the cause. It quotes no value, so it is fit for a record.
public final class MalformedJsonException extends Exception {
    public MalformedJsonException(String cause) {
        super(cause, null, false, false);
    }

    public MalformedJsonException(JacksonException failure, StreamReadConstraints limits) {
        this(describe(failure, limits));
    }

    private static String describe(JacksonException failure, StreamReadConstraints limits) {
        String message = String.valueOf(failure.getOriginalMessage());
        if (failure instanceof StreamConstraintsException) {
            return message.contains("nesting depth")
                    ? "it is nested deeper than the limit of " + limits.getMaxNestingDepth()
                    : "a number is longer than the limit of " + limits.getMaxNumberLength() + " digits, or a key than "
                            + Json.MAX_KEY_BYTES + " bytes";
        }
        String where = failure.getLocation() == null
                ? ""
                : " at line " + failure.getLocation().getLineNr() + ", column "
                        + failure.getLocation().getColumnNr();
        return (message.startsWith("Duplicate") ? "it has a duplicate key" : "it is not valid JSON") + where;
    }
}
