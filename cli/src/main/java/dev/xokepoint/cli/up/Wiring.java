package dev.xokepoint.cli.up;

import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.cli.serve.Logs;
import dev.xokepoint.cli.serve.Operated;
import dev.xokepoint.cli.stores.OpenFga;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.cli.stores.SpanRelay;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Tls;
import dev.xokepoint.kit.telemetry.Otel;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/// Where the parts of an instance listen, and the settings that join them. A service gets only its own secrets.
final class Wiring {
    private final Map<String, String> inherited;
    private final DataFolder data;
    private final boolean split;
    private final String gateway;
    private final String admin;
    private final String pdp;
    private final String authzen;
    private final Postgres postgres;
    private final OpenFga openFga;
    private final Map<Role, String> credentials = new EnumMap<>(Role.class);
    private final Map<String, String> common = new HashMap<>();

    Wiring(UpCommand options, Map<String, String> inherited, DataFolder data, Supervisor supervisor, Ports ports)
            throws IOException {
        this.inherited = inherited;
        this.data = data;
        split = options.split;
        gateway = loopback(ports.claim(options.port, "--port"));
        admin = loopback(ports.claim(options.adminPort, "--admin-port"));
        pdp = loopback(ports.free());
        authzen = loopback(ports.free());
        postgres = new Postgres(data, supervisor, ports.free());
        openFga = new OpenFga(data, supervisor, ports.free(), ports.free());
        join(Role.PDP, pdp);
        join(Role.CATALOG, loopback(ports.free()));
        join(Role.AUDIT, loopback(ports.free()));
        if (!split) {
            // Other gateways ask the PDP too.
            common.put(Role.PDP.listenSetting(), Grpc.IN_PROCESS + Role.PDP.word() + "," + pdp);
        }
        // No balancer needs time to notice.
        common.put(Operated.DRAIN_DELAY, "0");
        common.put("METRICS_TOKEN_SHA256", Credentials.digest(data.secret(DataFolder.METRICS_TOKEN)));
        for (Role role : Role.values()) {
            String credential = Credentials.generate();
            credentials.put(role, credential);
            String operations =
                    new Settings(inherited).find(role.operationsSetting()).orElse(loopback(ports.free()));
            common.put(role.operationsSetting(), operations);
            common.put(role.digestSetting(), Credentials.digest(credential));
        }
    }

    private void join(Role role, String socket) {
        String address = split ? socket : Grpc.IN_PROCESS + role.word();
        common.put(role.listenSetting(), address);
        common.put(role.addressSetting(), address);
    }

    private static String loopback(int port) {
        return "127.0.0.1:" + port;
    }

    String gatewayUrl() {
        return url(gateway);
    }

    String adminUrl() {
        return url(admin);
    }

    String authzenUrl() {
        return url(authzen);
    }

    private String url(String address) {
        return (Tls.servesHttps(new Settings(inherited)) ? "https://" : "http://") + address;
    }

    String pdpAddress() {
        return pdp;
    }

    Map<String, String> operationsUrls() {
        var urls = new TreeMap<String, String>();
        for (Role role : Role.values()) {
            urls.put(
                    role.word(),
                    (new Settings(inherited).find("TLS_CERT_FILE").isPresent() ? "https://" : "http://")
                            + common.get(role.operationsSetting()));
        }
        return urls;
    }

    Postgres postgres() {
        return postgres;
    }

    OpenFga openFga() {
        return openFga;
    }

    /// What makes OpenFGA join the services' traces, if they make any.
    Map<String, String> openFgaTracing() throws IOException {
        var otel = new Otel(inherited).forPart(OpenFga.NAME);
        return otel.wantsTraces() ? SpanRelay.start(otel.startTracing(OpenFga.NAME)) : Map.of();
    }

    /// The user's environment, under the settings that `up` decides.
    Map<String, String> environment(Role role) throws IOException {
        var settings = new HashMap<>(common);
        settings.put("CREDENTIAL", Objects.requireNonNull(credentials.get(role)));
        settings.putAll(own(role));
        if (role == Role.CATALOG || role == Role.AUDIT) {
            settings.put("DATABASE_URL", postgres.jdbcUrl(Postgres.XOKEPOINT));
            settings.put("DATABASE_USER", Postgres.XOKEPOINT);
            settings.put("DATABASE_PASSWORD", postgres.password(Postgres.XOKEPOINT));
        }
        var environment = new HashMap<>(new Otel(inherited).forPart(role.word()).environment());
        environment.putIfAbsent(Settings.PREFIX + "PUBLIC_URL", gatewayUrl());
        environment.putIfAbsent(Settings.PREFIX + Logs.FORMAT, Logs.TEXT);
        settings.forEach((name, value) -> environment.put(Settings.PREFIX + name, value));
        return environment;
    }

    private Map<String, String> own(Role role) throws IOException {
        return switch (role) {
            case PEP -> Map.of("GATEWAY_LISTEN", gateway);
            case PDP ->
                Map.of(
                        "AUTHZEN_LISTEN",
                        authzen,
                        "DIGEST_KEY",
                        data.secret("secrets/digest-key"),
                        "OPENFGA_ADDRESS",
                        openFga.address(),
                        "OPENFGA_KEY",
                        openFga.key());
            case CATALOG ->
                Map.of(
                        "ADMIN_LISTEN", admin,
                        "ADMIN_TOKEN_SHA256", Credentials.digest(data.secret(DataFolder.ADMIN_TOKEN)),
                        "MASTER_KEY", data.secret("secrets/master-key"),
                        "MINT_TOKENS", "true",
                        "OPENFGA_URL", openFga.url(),
                        "OPENFGA_KEY", openFga.key());
            case AUDIT -> Map.of("AUDIT_KEY", data.secret("secrets/audit-key"));
        };
    }
}
