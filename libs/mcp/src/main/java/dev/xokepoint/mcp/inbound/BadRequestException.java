package dev.xokepoint.mcp.inbound;

import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;

/// A message that gets HTTP 400. The text names the fault and quotes no argument.
public final class BadRequestException extends Exception {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int INVALID_PARAMS = -32602;
    public static final int HEADER_MISMATCH = -32020;
    public static final int UNSUPPORTED_VERSION = -32022;

    private final int code;
    private final String text;
    private final Splice data = new Splice();
    private Value id = Value.MISSING;

    BadRequestException(int code, String text) {
        super(text, null, false, false);
        this.code = code;
        this.text = text;
    }

    BadRequestException answering(Value requestId) {
        id = requestId;
        return this;
    }

    public int code() {
        return code;
    }

    public String text() {
        return text;
    }

    /// Further members of `error.data`, each led by a comma.
    public Splice data() {
        return data;
    }

    /// Missing if it could not be read.
    public Value id() {
        return id;
    }
}
