package dev.xokepoint.records;

import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.kit.telemetry.Tracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/// The W3C trace that a call belongs to. `caller` is invalid if the trace begins here.
public record Trace(String id, SpanContext caller) {
    private static final HexFormat HEX = HexFormat.of();

    public static Trace of(String traceparent, ReferenceCode code) {
        return of(Traceparent.parse(traceparent), code);
    }

    /// The caller's trace, else a new one. A new one ends in the code's bits, so that a single index
    /// key finds the record by either.
    public static Trace of(SpanContext caller, ReferenceCode code) {
        if (caller.isValid()) {
            return new Trace(caller.getTraceId(), caller);
        }
        long random = ThreadLocalRandom.current().nextLong();
        return new Trace(HEX.toHexDigits(random) + HEX.toHexDigits(random << 60 | code.bits()), caller);
    }

    /// The 60 bits by which a trace id is indexed.
    public static long key(String traceId) {
        return HexFormat.fromHexDigitsToLong(traceId, 16, 32) & ReferenceCode.MASK;
    }

    /// A service's SERVER span in this trace.
    public Span serve(Tracing tracing, String name, Instant arrived) {
        return tracing.serve(name, caller, id, arrived);
    }

    /// A `traceparent` for the next hop, from a service that makes no span.
    public String child() {
        return Traceparent.of(id, HEX.toHexDigits(ThreadLocalRandom.current().nextLong() | 1), caller.getTraceFlags());
    }
}
