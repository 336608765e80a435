package dev.xokepoint.cli.stores;

import com.google.protobuf.ByteString;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.telemetry.Tracing;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import io.opentelemetry.proto.collector.trace.v1.TraceServiceGrpc;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// Takes OpenFGA's spans and exports their names and times as the services export theirs. By itself, OpenFGA
/// would speak only gRPC, wait for a frozen collector when it stops, and tell of resource ids, which are arguments.
public final class SpanRelay extends TraceServiceGrpc.TraceServiceImplBase implements ServerInterceptor {
    private static final Metadata.Key<String> KEY = Metadata.Key.of("relay-key", Metadata.ASCII_STRING_MARSHALLER);

    private final Tracing tracing;
    private final String keyDigest;

    private SpanRelay(Tracing tracing, String keyDigest) {
        this.tracing = tracing;
        this.keyDigest = keyDigest;
    }

    /// Listens until the process ends. Returns the variables that make OpenFGA trace the sampled requests.
    public static Map<String, String> start(Tracing tracing) throws IOException {
        String key = Credentials.generate();
        var relay = new SpanRelay(tracing, Credentials.digest(key));
        int port = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0))
                .addService(relay)
                .intercept(relay)
                .build()
                .start()
                .getPort();
        return Map.of(
                "OPENFGA_TRACE_ENABLED", "true",
                "OPENFGA_TRACE_OTLP_ENDPOINT", "127.0.0.1:" + port,
                "OPENFGA_TRACE_SAMPLER", "parentbased_always_off",
                "OTEL_EXPORTER_OTLP_HEADERS", KEY.name() + "=" + key,
                "OTEL_BSP_SCHEDULE_DELAY", "500");
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        if (Credentials.digest(String.valueOf(headers.get(KEY))).equals(keyDigest)) {
            return next.startCall(call, headers);
        }
        call.close(io.grpc.Status.UNAUTHENTICATED, new Metadata());
        return new ServerCall.Listener<>() {};
    }

    @Override
    public void export(ExportTraceServiceRequest request, StreamObserver<ExportTraceServiceResponse> caller) {
        request.getResourceSpansList().stream()
                .flatMap(resource -> resource.getScopeSpansList().stream())
                .flatMap(scope -> scope.getSpansList().stream())
                .forEach(this::repeat);
        caller.onNext(ExportTraceServiceResponse.getDefaultInstance());
        caller.onCompleted();
    }

    private void repeat(Span span) {
        var parent = SpanContext.createFromRemoteParent(
                hex(span.getTraceId()), hex(span.getParentSpanId()), TraceFlags.getSampled(), TraceState.getDefault());
        var copy = tracing.repeat(
                span.getName(),
                span.getKind() == Span.SpanKind.SPAN_KIND_SERVER ? SpanKind.SERVER : SpanKind.INTERNAL,
                parent,
                hex(span.getSpanId()),
                Instant.ofEpochSecond(0, span.getStartTimeUnixNano()));
        if (span.getStatus().getCode() == Status.StatusCode.STATUS_CODE_ERROR) {
            Tracing.fail(copy, "_OTHER");
        }
        copy.end(span.getEndTimeUnixNano(), TimeUnit.NANOSECONDS);
    }

    private static String hex(ByteString id) {
        return HexFormat.of().formatHex(id.toByteArray());
    }
}
