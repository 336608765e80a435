package dev.xokepoint.kit.telemetry;

import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.prometheus.metrics.core.metrics.Histogram;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// Times each gRPC request that a service takes, and gives it a SERVER span in each trace that it came with.
public final class ServedCalls extends ServerStreamTracer.Factory {
    private static final Context.Key<Span> SPAN = Context.keyWithDefault("span", Span.getInvalid());

    private final Tracing tracing;
    private final Set<String> methods;
    private final Histogram durations;

    /// Only `methods` are watched, since a caller can name any.
    public ServedCalls(Telemetry telemetry, Set<String> methods) {
        this.methods = methods;
        tracing = telemetry.tracing();
        durations = telemetry
                .metrics()
                .durations(
                        "rpc_server_call_duration_seconds",
                        "The gRPC requests that this service took.",
                        "rpc_method",
                        "rpc_response_status_code");
    }

    /// The span of the request being handled.
    public static Span span() {
        return Objects.requireNonNull(SPAN.get());
    }

    @Override
    public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
        if (!methods.contains(method)) {
            return new ServerStreamTracer() {};
        }
        long started = System.nanoTime();
        List<SpanContext> parents = tracing.isOn() ? SharedSpans.parentsIn(headers) : List.of();
        var shared = SharedSpans.start(tracing, method, SpanKind.SERVER, parents);
        return new ServerStreamTracer() {
            @Override
            public Context filterContext(Context context) {
                return parents.isEmpty()
                        ? context
                        : context.withValue(SPAN, shared.spans().getFirst());
            }

            @Override
            public void streamClosed(Status status) {
                shared.end(status.getCode());
                durations.labelValues(method, status.getCode().name()).observe(Metrics.secondsSince(started));
            }
        };
    }
}
