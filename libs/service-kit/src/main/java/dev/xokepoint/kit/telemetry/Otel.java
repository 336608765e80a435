package dev.xokepoint.kit.telemetry;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/// What the standard `OTEL_*` variables say.
public record Otel(Map<String, String> environment) {
    /// Named as in the variables.
    enum Signal {
        TRACES,
        LOGS
    }

    private static final String SERVICE_NAME = "OTEL_SERVICE_NAME";

    Optional<String> find(String variable) {
        return Optional.ofNullable(environment.get(variable)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /// An option of the OTLP exporter, such as `ENDPOINT`: the one for this signal, else the one for all signals.
    private Optional<String> otlp(Signal signal, String option) {
        return find("OTEL_EXPORTER_OTLP_" + signal + "_" + option).or(() -> find("OTEL_EXPORTER_OTLP_" + option));
    }

    /// For a part such as `pep`. It exports until the process ends.
    public Tracing startTracing(String part) {
        return wantsTraces() ? Sdk.start(part, this) : Tracing.OFF;
    }

    /// Empty unless the variables ask for logs.
    public Optional<LogOutlet> openLogs(String part) {
        return wants(Signal.LOGS) ? Optional.of(new LogOutlet(part, this)) : Optional.empty();
    }

    /// The variables for one of several parts, which a single service name would merge.
    public Otel forPart(String part) {
        var own = new HashMap<>(environment);
        find(SERVICE_NAME).ifPresent(name -> own.put(SERVICE_NAME, name + "-" + part));
        return new Otel(own);
    }

    public boolean wantsTraces() {
        return wants(Signal.TRACES);
    }

    /// Left to itself, the SDK would send to localhost.
    boolean wants(Signal signal) {
        return !find("OTEL_SDK_DISABLED").map(Boolean::parseBoolean).orElse(false)
                && find("OTEL_" + signal + "_EXPORTER")
                        .map(exporter -> !exporter.equals("none"))
                        .orElse(otlp(signal, "ENDPOINT").isPresent());
    }

    /// SDKs differ in their default, so people give only the endpoint, and its port says which they mean.
    String protocol(Signal signal) {
        return otlp(signal, "PROTOCOL")
                .orElse(otlp(signal, "ENDPOINT").orElse("").matches(".*:4317/?") ? "grpc" : "http/protobuf");
    }

    /// The variables as the SDK's autoconfiguration names them.
    Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        environment.forEach((name, value) -> {
            if (name.startsWith("OTEL_") && !value.isBlank()) {
                properties.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value);
            }
        });
        return properties;
    }
}
