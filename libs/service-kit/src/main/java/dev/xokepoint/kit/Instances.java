package dev.xokepoint.kit;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.Attributes;
import io.grpc.EquivalentAddressGroup;
import io.grpc.NameResolver;
import io.grpc.NameResolverProvider;
import io.grpc.NameResolverRegistry;
import io.grpc.Status;
import io.grpc.StatusOr;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Keeps looking up the instances behind some host names. gRPC's own resolver looks again only after a failure,
/// so it would never find an instance that was added.
final class Instances extends NameResolver {
    static final Args.Key<List<HostAndPort>> NAMES = Args.Key.create("names");
    private static final String SCHEME = "instances";
    /// The JDK's cache decides how often DNS is really asked.
    private static final Duration PAUSE = Duration.ofSeconds(1);

    static {
        NameResolverRegistry.getDefaultRegistry().register(new Provider());
    }

    private final Args args;
    private final List<HostAndPort> names;
    private final Map<HostAndPort, List<EquivalentAddressGroup>> known = new HashMap<>();
    private volatile boolean shutDown;

    private Instances(Args args) {
        this.args = args;
        names = Objects.requireNonNull(args.getArg(NAMES));
    }

    /// For a channel that is also given [#NAMES].
    static String target() {
        return SCHEME + ":///service";
    }

    @Override
    public String getServiceAuthority() {
        return names.getFirst().toString();
    }

    @Override
    public void start(Listener2 listener) {
        Thread.ofVirtual().name("instances").start(() -> {
            Set<EquivalentAddressGroup> told = null;
            while (!shutDown) {
                var found = names.stream().flatMap(this::lookUp).collect(Collectors.toUnmodifiableSet());
                if (!found.equals(told)) {
                    args.getSynchronizationContext().execute(() -> listener.onResult2(result(found)));
                }
                told = found;
                Uninterruptibles.sleepUninterruptibly(PAUSE);
            }
        });
    }

    /// A name that stops resolving keeps its last instances: DNS may be down, or every instance unready.
    private Stream<EquivalentAddressGroup> lookUp(HostAndPort name) {
        // Each instance's certificate is checked against the name that it was found by.
        var authority = Attributes.newBuilder()
                .set(EquivalentAddressGroup.ATTR_AUTHORITY_OVERRIDE, name.toString())
                .build();
        try {
            known.put(
                    name,
                    Stream.of(InetAddress.getAllByName(name.getHost()))
                            .map(ip -> new EquivalentAddressGroup(new InetSocketAddress(ip, name.getPort()), authority))
                            .toList());
        } catch (UnknownHostException _) {
            known.putIfAbsent(name, List.of());
        }
        return Objects.requireNonNull(known.get(name)).stream();
    }

    private ResolutionResult result(Set<EquivalentAddressGroup> found) {
        return ResolutionResult.newBuilder()
                .setAddressesOrError(
                        found.isEmpty()
                                ? StatusOr.fromStatus(Status.UNAVAILABLE.withDescription("No address for " + names))
                                : StatusOr.fromValue(List.copyOf(found)))
                .build();
    }

    @Override
    public void shutdown() {
        shutDown = true;
    }

    private static final class Provider extends NameResolverProvider {
        @Override
        public @Nullable NameResolver newNameResolver(URI target, Args args) {
            return SCHEME.equals(target.getScheme()) ? new Instances(args) : null;
        }

        @Override
        public String getDefaultScheme() {
            return SCHEME;
        }

        @Override
        protected boolean isAvailable() {
            return true;
        }

        /// The lowest, so that it is never the default for another channel.
        @Override
        protected int priority() {
            return 0;
        }
    }
}
