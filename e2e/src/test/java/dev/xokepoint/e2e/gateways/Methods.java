package dev.xokepoint.e2e.gateways;

import static java.util.stream.Collectors.toMap;

import com.google.common.reflect.ClassPath;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServiceDescriptor;
import io.grpc.Status;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/// Every gRPC method that a service could serve, and a knock at each.
final class Methods {
    enum Answer {
        LET_IN,
        REFUSED,
        NOT_SERVED
    }

    private Methods() {}

    /// By full name: those that are generated in this project, and gRPC's own for health and reflection.
    static Map<String, MethodDescriptor<?, ?>> all() throws IOException, ReflectiveOperationException {
        List<ServiceDescriptor> services = new ArrayList<>(List.of(
                HealthGrpc.getServiceDescriptor(),
                ServerReflectionGrpc.getServiceDescriptor(),
                io.grpc.reflection.v1alpha.ServerReflectionGrpc.getServiceDescriptor()));
        for (var found : ClassPath.from(Methods.class.getClassLoader()).getTopLevelClassesRecursive("dev.xokepoint")) {
            if (found.getSimpleName().matches(".+Grpc")) {
                services.add((ServiceDescriptor)
                        found.load().getMethod("getServiceDescriptor").invoke(null));
            }
        }
        return services.stream()
                .flatMap(service -> service.getMethods().stream())
                .collect(toMap(MethodDescriptor::getFullMethodName, method -> method));
    }

    /// Sends an empty message. Whatever a handler makes of it, the call was let in.
    static <Q, R> Answer knock(Channel channel, MethodDescriptor<Q, R> method) {
        var ended = new CompletableFuture<Status>();
        ClientCall<Q, R> call = channel.newCall(method, CallOptions.DEFAULT.withDeadlineAfter(Duration.ofSeconds(30)));
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(R message) {
                        ended.complete(Status.OK);
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        ended.complete(status);
                    }
                },
                new Metadata());
        call.request(1);
        call.sendMessage(method.parseRequest(InputStream.nullInputStream()));
        call.halfClose();
        Status status = ended.join();
        call.cancel("Heard enough", null);
        return switch (status.getCode()) {
            case UNAUTHENTICATED, PERMISSION_DENIED -> Answer.REFUSED;
            case UNIMPLEMENTED ->
                String.valueOf(status.getDescription()).startsWith("Method not found")
                        ? Answer.NOT_SERVED
                        : Answer.LET_IN;
            case DEADLINE_EXCEEDED -> throw status.asRuntimeException();
            default -> Answer.LET_IN;
        };
    }
}
