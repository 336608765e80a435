package dev.xokepoint.kit.telemetry;

import com.google.common.collect.Iterables;
import io.grpc.Metadata;
import io.grpc.Status;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/// One gRPC request, as a span in each of the traces that share it. The first is the batch's own span: the
/// peer gets it as `traceparent`, and the others link to it. Our own services also learn of the others.
record SharedSpans(List<Span> spans) {
    private static final Metadata.Key<String> TRACEPARENT =
            Metadata.Key.of(Traceparent.HEADER, Metadata.ASCII_STRING_MARSHALLER);
    /// The trace id and span id of each of the others.
    private static final Metadata.Key<byte[]> OTHERS =
            Metadata.Key.of("xokepoint-traces-bin", Metadata.BINARY_BYTE_MARSHALLER);

    private static final int TRACE_ID_BYTES = 16;
    private static final int CONTEXT_BYTES = 24;
    /// More would pass gRPC's limit of 8 KiB on headers, and fail the request.
    private static final int MAX_OTHERS = 192;

    private static final HexFormat HEX = HexFormat.of();

    static SharedSpans start(Tracing tracing, String method, SpanKind kind, List<SpanContext> parents) {
        List<Span> spans = new ArrayList<>(parents.size());
        for (SpanContext parent : parents) {
            var span = tracing.under(parent, method, kind)
                    .setAttribute("rpc.system.name", "grpc")
                    .setAttribute("rpc.method", method);
            if (!spans.isEmpty()) {
                span.addLink(spans.getFirst().getSpanContext());
            }
            spans.add(span.startSpan());
        }
        return new SharedSpans(spans);
    }

    void writeTo(Metadata headers, boolean ownPeer) {
        headers.put(TRACEPARENT, Traceparent.of(spans.getFirst().getSpanContext()));
        if (ownPeer && spans.size() > 1) {
            var others = new ByteArrayOutputStream();
            for (Span span : Iterables.limit(Iterables.skip(spans, 1), MAX_OTHERS)) {
                others.writeBytes(span.getSpanContext().getTraceIdBytes());
                others.writeBytes(span.getSpanContext().getSpanIdBytes());
            }
            headers.put(OTHERS, others.toByteArray());
        }
    }

    /// Empty if the request is in no trace.
    static List<SpanContext> parentsIn(Metadata headers) {
        String traceparent = headers.get(TRACEPARENT);
        SpanContext first = Traceparent.parse(traceparent == null ? "" : traceparent);
        if (!first.isValid()) {
            return List.of();
        }
        var parents = new ArrayList<>(List.of(first));
        byte[] others = headers.get(OTHERS);
        for (int at = 0; others != null && at + CONTEXT_BYTES <= others.length; at += CONTEXT_BYTES) {
            parents.add(SpanContext.createFromRemoteParent(
                    HEX.formatHex(others, at, at + TRACE_ID_BYTES),
                    HEX.formatHex(others, at + TRACE_ID_BYTES, at + CONTEXT_BYTES),
                    TraceFlags.getSampled(),
                    TraceState.getDefault()));
        }
        return parents;
    }

    void end(Status.Code code) {
        for (Span span : spans) {
            if (code != Status.Code.OK) {
                Tracing.fail(span, code.name());
            }
            span.setAttribute("rpc.response.status_code", code.name()).end();
        }
    }
}
