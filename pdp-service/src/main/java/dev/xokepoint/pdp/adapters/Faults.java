package dev.xokepoint.pdp.adapters;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.pdp.admit.Fault;
import java.util.List;
import java.util.regex.Pattern;

/// What can be wrong with a request itself, in the PEP's words.
public final class Faults {
    public static final String NOT_JSON = "The Content-Type must be application/json, in UTF-8";

    private static final int METHOD_NOT_FOUND = -32601;
    private static final Pattern JSON_IN_UTF_8 =
            Pattern.compile("application/json *(; *charset=(utf-8|\"utf-8\") *)?", Pattern.CASE_INSENSITIVE);

    private Faults() {}

    /// Stricter than the PEP, which writes the type anew: a server would obey another charset, or a second type.
    public static boolean isJson(List<String> contentTypes) {
        return JSON_IN_UTF_8.matcher(String.join(",", contentTypes)).matches();
    }

    public static Fault of(BadRequestException bad) {
        return new Fault(400, bad.code(), bad.text());
    }

    public static Fault invalid(int status, String text) {
        return new Fault(status, BadRequestException.INVALID_REQUEST, text);
    }

    public static Fault tooLarge(Limits limits) {
        return invalid(
                413,
                "The request is larger than " + Settings.PREFIX + "MAX_REQUEST_BYTES, the limit of "
                        + limits.maxRequestBytes() + " bytes");
    }

    public static Fault notServed(int status, String method) {
        return new Fault(status, METHOD_NOT_FOUND, "Method not found: " + Words.clip(method, 64));
    }
}
