package dev.xokepoint.kit.telemetry;

import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import java.util.regex.Pattern;

/// The W3C spelling of a span's context.
public final class Traceparent {
    public static final String HEADER = "traceparent";

    private static final Pattern SHAPE = Pattern.compile("00-([0-9a-f]{32})-([0-9a-f]{16})-([0-9a-f]{2})");

    private Traceparent() {}

    /// The invalid context, unless the text is exactly right.
    public static SpanContext parse(String text) {
        if (!text.isEmpty()) {
            var parts = SHAPE.matcher(text);
            if (parts.matches()) {
                return SpanContext.createFromRemoteParent(
                        parts.group(1), parts.group(2), TraceFlags.fromHex(parts.group(3), 0), TraceState.getDefault());
            }
        }
        return SpanContext.getInvalid();
    }

    public static String of(SpanContext span) {
        return of(span.getTraceId(), span.getSpanId(), span.getTraceFlags());
    }

    public static String of(String traceId, String spanId, TraceFlags flags) {
        return "00-" + traceId + "-" + spanId + "-" + flags.asHex();
    }
}
