package dev.xokepoint.kit;

import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import io.grpc.health.v1.HealthGrpc;

/// Anyone may ask for health, and must not get the listener's limit on a message, which is made for snapshots.
/// gRPC has no limit by method, but ends a stream whose tracer throws.
final class StrangersLimit extends ServerStreamTracer.Factory {
    private static final int MAX_BYTES = 4096;
    private static final ServerStreamTracer NONE = new ServerStreamTracer() {};

    @Override
    public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
        if (!method.startsWith(HealthGrpc.SERVICE_NAME)) {
            return NONE;
        }
        return new ServerStreamTracer() {
            private long read;

            @Override
            public void inboundWireSize(long bytes) {
                read += bytes;
                if (read > MAX_BYTES) {
                    throw Status.RESOURCE_EXHAUSTED.asRuntimeException();
                }
            }
        };
    }
}
