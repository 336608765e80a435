package dev.xokepoint.kit;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Lets a gRPC call in only with the credential of a role that may call its method.
public final class RoleCheck implements ServerInterceptor {
    static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
    static final String BEARER = "Bearer ";

    private static final Context.Key<Role> CALLER = Context.key("caller");

    private final Map<String, Role> roleByDigest = new HashMap<>();
    private final Map<String, Set<Role>> rolesByMethod = new HashMap<>();

    RoleCheck(Settings settings, Map<MethodDescriptor<?, ?>, Set<Role>> callers) {
        callers.forEach((method, roles) -> {
            rolesByMethod.put(method.getFullMethodName(), roles);
            for (Role role : roles) {
                Role other = roleByDigest.put(settings.requireDigest(role.digestSetting()), role);
                if (other != null && other != role) {
                    throw new StartException(
                            "The " + role.word() + " and the " + other.word() + " need different credentials.");
                }
            }
        });
    }

    /// The role of the call being handled.
    public static Role caller() {
        return Objects.requireNonNull(CALLER.get());
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        String header = headers.get(AUTHORIZATION);
        Role role = header != null && header.startsWith(BEARER)
                ? roleByDigest.get(Credentials.digest(header.substring(BEARER.length())))
                : null;
        String method = call.getMethodDescriptor().getFullMethodName();
        if (role != null && rolesByMethod.getOrDefault(method, Set.of()).contains(role)) {
            return Contexts.interceptCall(Context.current().withValue(CALLER, role), call, headers, next);
        }
        call.close(
                role == null
                        ? Status.UNAUTHENTICATED.withDescription("The credential is missing or unknown.")
                        : Status.PERMISSION_DENIED.withDescription("The " + role.word() + " may not call " + method),
                new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
