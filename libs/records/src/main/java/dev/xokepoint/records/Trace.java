package dev.xokepoint.records;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/// The W3C trace that a call belongs to.
public record Trace(String id, String flags) {
    private static final Pattern TRACEPARENT = Pattern.compile("00-(?!0{32})([0-9a-f]{32})-[0-9a-f]{16}-([0-9a-f]{2})");
    private static final HexFormat HEX = HexFormat.of();

    /// The caller's trace, else a new one. A new one ends in the code's bits, so that a single index
    /// key finds the record by either.
    public static Trace of(String traceparent, ReferenceCode code) {
        if (!traceparent.isEmpty()) {
            var parts = TRACEPARENT.matcher(traceparent);
            if (parts.matches()) {
                return new Trace(parts.group(1), parts.group(2));
            }
        }
        long random = ThreadLocalRandom.current().nextLong();
        return new Trace(HEX.toHexDigits(random) + HEX.toHexDigits(random << 60 | code.bits()), "00");
    }

    /// The 60 bits by which a trace id is indexed.
    public static long key(String traceId) {
        return HexFormat.fromHexDigitsToLong(traceId, 16, 32) & ReferenceCode.MASK;
    }

    /// A `traceparent` for the next hop.
    public String child() {
        return "00-" + id + "-" + HEX.toHexDigits(ThreadLocalRandom.current().nextLong() | 1) + "-" + flags;
    }
}
