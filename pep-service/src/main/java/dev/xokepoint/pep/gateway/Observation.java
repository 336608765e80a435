package dev.xokepoint.pep.gateway;

import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Metrics;
import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.kit.telemetry.Tracing;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.pep.routing.Route;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Trace;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// One request's trace, spans and durations. A server or a tool is named only if the catalog has it.
final class Observation {
    private static final String CALL = "tools/call";
    /// What the semantic conventions call a method that is not known.
    private static final String OTHER = "_OTHER";

    private final Instruments instruments;
    private final ReferenceCode code;
    private final Instant arrived;
    private final long started = System.nanoTime();
    private final @Nullable Route route;
    private final String server;
    private SpanContext caller;
    private String method = OTHER;
    private String tool = "";
    private @Nullable Trace trace;
    private Span span = Span.getInvalid();
    private Span upstream = Span.getInvalid();
    private String errorType = "";
    private boolean ended;

    Observation(
            Instruments instruments, ReferenceCode code, Instant arrived, @Nullable Route route, String traceparent) {
        this.instruments = instruments;
        this.code = code;
        this.arrived = arrived;
        this.route = route;
        server = route == null ? "" : route.target().server();
        caller = Traceparent.parse(traceparent);
    }

    /// The span waits for this, since the body may name its parent.
    void decoded(Request request) {
        method = nameOf(request);
        if (request.method() instanceof Request.CallTool call) {
            SpanContext inMeta = Traceparent.parse(call.traceparent());
            caller = inMeta.isValid() ? inMeta : caller;
            tool = route != null && route.tools().containsKey(call.name()) ? call.name() : "";
        }
        if (span().isRecording()) {
            span.setAttribute("mcp.protocol.version", request.version().date());
        }
    }

    private static String nameOf(Request request) {
        return switch (request.method()) {
            case Request.CallTool _ -> CALL;
            case Request.ListTools _ -> "tools/list";
            case Request.Setup _ -> request.version().isModern() ? "server/discover" : "initialize";
            case Request.Ping _ -> "ping";
            case Request.Cancel _ -> "notifications/cancelled";
            case Request.Notification _, Request.Unknown _ -> OTHER;
        };
    }

    Trace trace() {
        if (trace == null) {
            trace = Trace.of(caller, code);
            span = describe(trace.serve(instruments.tracing(), spanName(), arrived));
        }
        return trace;
    }

    /// The SERVER span, which is invalid if tracing is off.
    Span span() {
        if (instruments.tracing().isOn()) {
            trace();
        }
        return span;
    }

    /// For the PDP. With none, it begins the trace.
    String traceparent() {
        SpanContext parent = instruments.tracing().isOn() ? span().getSpanContext() : caller;
        return parent.isValid() ? Traceparent.of(parent) : "";
    }

    /// Begins the call to the server, and returns the `traceparent` for it.
    String forwarding(String fromPdp) {
        if (route == null || !span.isRecording()) {
            return fromPdp;
        }
        var origin = route.target().endpoint().origin();
        upstream = describe(instruments.tracing().call(spanName(), span))
                .setAttribute("mcp.protocol.version", route.target().version().date())
                .setAttribute("server.address", origin.host())
                .setAttribute("server.port", origin.port());
        return Traceparent.of(upstream.getSpanContext());
    }

    void forwarded(Outcome outcome) {
        errorType = outcome.getKind() == Outcome.Kind.KIND_SUCCEEDED ? "" : Words.of(outcome.getKind());
        instruments.forwarded().labelValues(CALL, server, errorType).observe(outcome.getMicros() / 1e6);
        if (span.isRecording()) {
            span.setAttribute("xokepoint.outcome", Words.of(outcome.getKind()));
            finish(upstream);
        }
    }

    /// The agent gets this JSON-RPC error of the gateway's own.
    void refused(int errorCode) {
        errorType = Integer.toString(errorCode);
        span().setAttribute("rpc.response.status_code", errorType);
        answered();
    }

    void answered() {
        if (!ended) {
            ended = true;
            instruments.served().labelValues(method, server, errorType).observe(Metrics.secondsSince(started));
            finish(span());
        }
    }

    private void finish(Span ending) {
        if (!errorType.isEmpty()) {
            Tracing.fail(ending, errorType);
        }
        ending.end();
    }

    private String spanName() {
        return tool.isEmpty() ? method : method + " " + tool;
    }

    private Span describe(Span begun) {
        if (begun.isRecording()) {
            begun.setAttribute("mcp.method.name", method)
                    .setAttribute("network.transport", "tcp")
                    .setAttribute("xokepoint.reference_code", code.toString());
            if (!server.isEmpty()) {
                begun.setAttribute("xokepoint.server", server);
            }
            if (!tool.isEmpty()) {
                begun.setAttribute("gen_ai.operation.name", "execute_tool").setAttribute("gen_ai.tool.name", tool);
            }
        }
        return begun;
    }
}
