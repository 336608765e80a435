package dev.xokepoint.kit;

import static java.util.stream.Collectors.toSet;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.health.v1.HealthGrpc;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/// Lets a gRPC call in only with the credential of a role that may call its method. Health is open to anyone.
public final class RoleCheck implements ServerInterceptor {
    static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
    private static final Context.Key<Role> CALLER = Context.key("caller");
    private static final Context.Key<Gateway> GATEWAY = Context.key("gateway");

    private final Map<String, Role> roleByDigest = new HashMap<>();
    private final Map<String, Set<Role>> rolesByMethod = new HashMap<>();
    private final Gateways gateways;
    private final Set<String> gatewaysMethods;

    RoleCheck(Settings settings, Map<MethodDescriptor<?, ?>, Set<Role>> callers, Gateways gateways) {
        this.gateways = gateways;
        gatewaysMethods = gateways.methods().stream()
                .map(MethodDescriptor::getFullMethodName)
                .collect(toSet());
        callers.forEach((method, roles) -> {
            rolesByMethod.put(method.getFullMethodName(), roles);
            for (Role role : roles) {
                for (String digest : settings.requireDigests(role.digestSetting())) {
                    Role other = roleByDigest.put(digest, role);
                    if (other != null && other != role) {
                        throw new StartException(
                                "The " + role.word() + " and the " + other.word() + " need different credentials.");
                    }
                }
            }
        });
    }

    /// The service whose call is being handled.
    public static Role caller() {
        return Objects.requireNonNull(CALLER.get());
    }

    /// The outside gateway whose call is being handled. Empty for a service.
    public static Optional<Gateway> gateway() {
        return Optional.ofNullable(GATEWAY.get());
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        if (HealthGrpc.SERVICE_NAME.equals(call.getMethodDescriptor().getServiceName())) {
            return next.startCall(call, headers);
        }
        String digest = Credentials.digest(Credentials.bearer(headers.get(AUTHORIZATION)));
        String method = call.getMethodDescriptor().getFullMethodName();
        Role role = roleByDigest.get(digest);
        if (role == null) {
            Optional<String> name = gateways.nameByDigest().apply(digest);
            if (name.isEmpty()) {
                return refuse(call, Status.UNAUTHENTICATED, "The credential is missing or unknown.");
            }
            return gatewaysMethods.contains(method)
                    ? Contexts.interceptCall(
                            Context.current().withValue(GATEWAY, new Gateway(name.get(), digest)), call, headers, next)
                    : refuse(call, Status.PERMISSION_DENIED, "A gateway may not call " + method);
        }
        if (lacksCertificate(call.getAttributes().get(io.grpc.Grpc.TRANSPORT_ATTR_SSL_SESSION))) {
            return refuse(call, Status.UNAUTHENTICATED, "A service must show its certificate.");
        }
        return rolesByMethod.getOrDefault(method, Set.of()).contains(role)
                ? Contexts.interceptCall(Context.current().withValue(CALLER, role), call, headers, next)
                : refuse(call, Status.PERMISSION_DENIED, "The " + role.word() + " may not call " + method);
    }

    /// The handshake lets in a client without one, since gateways need none.
    private static boolean lacksCertificate(@Nullable SSLSession session) {
        try {
            return session != null && session.getPeerCertificates().length == 0;
        } catch (SSLPeerUnverifiedException none) {
            return true;
        }
    }

    private static <Q> ServerCall.Listener<Q> refuse(ServerCall<Q, ?> call, Status status, String cause) {
        call.close(status.withDescription(cause), new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
