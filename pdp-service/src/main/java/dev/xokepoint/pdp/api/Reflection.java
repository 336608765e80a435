package dev.xokepoint.pdp.api;

import io.grpc.BindableService;
import io.grpc.ForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import io.grpc.reflection.v1.ServerReflectionResponse;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// gRPC reflection that leaves out of its list the services that no gateway may call.
public final class Reflection implements ServerInterceptor {
    private final Set<String> hidden;

    private Reflection(Set<String> hidden) {
        this.hidden = hidden;
    }

    /// Both versions, since Python's client knows only the older.
    @SuppressWarnings("deprecation")
    public static List<BindableService> without(Set<String> hiddenServices) {
        return Stream.of(
                        ProtoReflectionServiceV1.newInstance(),
                        io.grpc.protobuf.services.ProtoReflectionService.newInstance())
                .map(service -> ServerInterceptors.intercept(service, new Reflection(hiddenServices)))
                .<BindableService>map(definition -> () -> definition)
                .toList();
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        return next.startCall(
                new ForwardingServerCall.SimpleForwardingServerCall<>(call) {
                    @Override
                    @SuppressWarnings("unchecked") // Both versions use the messages of v1.
                    public void sendMessage(R message) {
                        super.sendMessage((R) shown((ServerReflectionResponse) message));
                    }
                },
                headers);
    }

    private ServerReflectionResponse shown(ServerReflectionResponse response) {
        if (!response.hasListServicesResponse()) {
            return response;
        }
        var shown = response.toBuilder();
        shown.getListServicesResponseBuilder()
                .clearService()
                .addAllService(response.getListServicesResponse().getServiceList().stream()
                        .filter(service -> !hidden.contains(service.getName()))
                        .toList());
        return shown.build();
    }
}
