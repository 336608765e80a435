package dev.xokepoint.kit.telemetry;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import java.util.List;

/// Gives a request a CLIENT span under each of `parents`.
record SharedCall(Tracing tracing, List<SpanContext> parents, int batchSize) implements ClientInterceptor {
    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
            @Override
            public void start(Listener<R> listener, Metadata headers) {
                String name = method.getFullMethodName();
                var shared = SharedSpans.start(tracing, name, SpanKind.CLIENT, parents);
                shared.spans().forEach(span -> span.setAttribute("xokepoint.batch.size", batchSize));
                shared.writeTo(headers, name.startsWith("xokepoint."));
                super.start(
                        new SimpleForwardingClientCallListener<>(listener) {
                            @Override
                            public void onMessage(R answer) {
                                // The caller goes on from the answer, and does not wait for the status.
                                shared.end(Status.Code.OK);
                                super.onMessage(answer);
                            }

                            @Override
                            public void onClose(Status status, Metadata trailers) {
                                if (!status.isOk()) {
                                    shared.end(status.getCode());
                                }
                                super.onClose(status, trailers);
                            }
                        },
                        headers);
            }
        };
    }
}
