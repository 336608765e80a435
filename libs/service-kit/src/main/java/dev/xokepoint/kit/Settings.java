package dev.xokepoint.kit;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.net.HostAndPort;
import dev.xokepoint.kit.telemetry.Otel;
import dev.xokepoint.kit.telemetry.Telemetry;
import dev.xokepoint.kit.telemetry.Tracing;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// What a service is started with: its telemetry, its lifecycle, and its `XOKEPOINT_*` variables, which are named here
/// without
/// that prefix.
public final class Settings {
    public static final String PREFIX = "XOKEPOINT_";

    private final Map<String, String> environment;
    private final Supplier<Telemetry> telemetry;
    private final Supplier<Optional<Tls>> tls = Suppliers.memoize(() -> Tls.of(this));
    private final Lifecycle lifecycle = new Lifecycle();

    /// With no traces, and metrics that nobody reads.
    public Settings(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
        telemetry = () -> new Telemetry(Tracing.OFF);
    }

    public Settings(Map<String, String> environment, Telemetry telemetry) {
        this.environment = Map.copyOf(environment);
        this.telemetry = () -> telemetry;
    }

    public Telemetry telemetry() {
        return telemetry.get();
    }

    public Lifecycle lifecycle() {
        return lifecycle;
    }

    /// Empty if services speak to each other in the clear.
    public Optional<Tls> tls() {
        return tls.get();
    }

    public Otel otel() {
        return new Otel(environment);
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(environment.get(PREFIX + name))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    public String require(String name) {
        return find(name).orElseThrow(() -> new StartException(PREFIX + name + " is not set."));
    }

    /// What a credential is recognized by. That of an unset shell variable would let in whoever sends none.
    public String requireDigest(String name) {
        return digest(name, require(name));
    }

    /// Several, separated by commas, let a credential be replaced without an outage.
    List<String> requireDigests(String name) {
        return Splitter.on(',')
                .trimResults()
                .splitToStream(require(name))
                .map(each -> digest(name, each))
                .toList();
    }

    private static String digest(String name, String value) {
        String digest = value.toLowerCase(Locale.ROOT);
        if (!digest.matches("[0-9a-f]{64}") || digest.equals(Credentials.digest(""))) {
            throw new StartException(PREFIX + name + " must be the SHA-256, in hex, of a secret that is not empty.");
        }
        return digest;
    }

    public int positive(String name, int fallback) {
        return number(name, 1, fallback);
    }

    /// It may be zero.
    public Duration seconds(String name, int fallback) {
        return Duration.ofSeconds(number(name, 0, fallback));
    }

    private int number(String name, int least, int fallback) {
        String value = find(name).orElse(Integer.toString(fallback));
        if (!value.matches("0|[1-9][0-9]{0,8}") || Integer.parseInt(value) < least) {
            throw new StartException(
                    PREFIX + name + " must be a number from " + least + " to 999999999, not '" + value + "'.");
        }
        return Integer.parseInt(value);
    }

    public InetSocketAddress listenAddress(String name, String fallback, boolean tls) {
        HostAndPort address = address(name, find(name).orElse(fallback), tls);
        return new InetSocketAddress(address.getHost(), address.getPort());
    }

    /// Reads `host:port`. Credentials will cross it, so without `tls` it must be loopback or inside a mesh.
    HostAndPort address(String name, String value, boolean tls) {
        HostAndPort address;
        try {
            address = HostAndPort.fromString(value);
        } catch (IllegalArgumentException e) {
            throw new StartException(PREFIX + name + " must be host:port, not '" + value + "'.", e);
        }
        if (!address.hasPort()) {
            throw new StartException(PREFIX + name + " needs a port after '" + value + "'.");
        }
        if (!tls) {
            requireProtected(name, address.getHost());
        }
        return address;
    }

    /// Refuses a host that would be reached, or listened on, in the clear.
    public void requireProtected(String name, String host) {
        if (!Loopback.isHost(host) && !find("MESH_TLS").orElse("").equals("true")) {
            String remedy = name.startsWith("OPENFGA")
                    ? "start it with https://"
                    : name.startsWith("DATABASE")
                            ? "add sslmode=verify-full to it"
                            : "set " + PREFIX + "TLS_CERT_FILE, _KEY_FILE and _CA_FILE";
            throw new StartException(PREFIX + name + " is off loopback, where TLS is required: " + remedy + ", or set "
                    + PREFIX + "MESH_TLS=true if a mesh or proxy provides it.");
        }
    }
}
