package dev.xokepoint.kit.telemetry;

import io.grpc.stub.AbstractStub;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.TracerProvider;
import io.opentelemetry.context.Context;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/// Starts a service's spans. A span is handed on by hand, since a thread serves many calls at once.
/// Spans get names and codes only: the text of a failure might quote what a caller or a server sent.
public final class Tracing {
    public static final Tracing OFF = new Tracing(TracerProvider.noop().get(""));

    /// The id for a trace that is being begun.
    static final ScopedValue<String> NEW_TRACE = ScopedValue.newInstance();

    /// The id for a span that is being repeated.
    static final ScopedValue<String> REPEATED_SPAN = ScopedValue.newInstance();

    private final Tracer tracer;

    Tracing(Tracer tracer) {
        this.tracer = tracer;
    }

    public boolean isOn() {
        return this != OFF;
    }

    /// A SERVER span under `caller`. If that is invalid, it begins a trace with the id `traceId`.
    public Span serve(String name, SpanContext caller, String traceId, Instant arrived) {
        if (!isOn()) {
            return Span.getInvalid();
        }
        var span = under(caller, name, SpanKind.SERVER).setStartTimestamp(arrived);
        return caller.isValid()
                ? span.startSpan()
                : ScopedValue.where(NEW_TRACE, traceId).call(span::startSpan);
    }

    /// A CLIENT span, or the invalid one unless `parent` is sampled.
    public Span call(String name, Span parent) {
        return parent.isRecording()
                ? under(parent.getSpanContext(), name, SpanKind.CLIENT).startSpan()
                : Span.getInvalid();
    }

    /// Another program's span, under the id that it gave it.
    public Span repeat(String name, SpanKind kind, SpanContext parent, String spanId, Instant start) {
        return ScopedValue.where(REPEATED_SPAN, spanId)
                .call(under(parent, name, kind).setStartTimestamp(start)::startSpan);
    }

    /// The stub for one request that a batch shares, which then shows in the trace of each sampled item.
    public <S extends AbstractStub<S>, T> S onBehalfOf(S stub, List<T> batch, Function<T, Span> spanOf) {
        if (!isOn()) {
            return stub;
        }
        List<SpanContext> sampled = batch.stream()
                .map(spanOf)
                .filter(Span::isRecording)
                .map(Span::getSpanContext)
                .distinct()
                .toList();
        return sampled.isEmpty() ? stub : stub.withInterceptors(new SharedCall(this, sampled, batch.size()));
    }

    public static void fail(Span span, String errorType) {
        span.setStatus(StatusCode.ERROR).setAttribute("error.type", errorType);
    }

    SpanBuilder under(SpanContext parent, String name, SpanKind kind) {
        return tracer.spanBuilder(name)
                .setSpanKind(kind)
                .setParent(Context.root().with(Span.wrap(parent)));
    }
}
