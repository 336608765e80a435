package dev.xokepoint.kit.telemetry;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/// What the standard `OTEL_*` variables say about traces.
public record Otel(Map<String, String> environment) {
    private static final String SERVICE_NAME = "OTEL_SERVICE_NAME";

    Optional<String> find(String variable) {
        return Optional.ofNullable(environment.get(variable)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /// An option of the OTLP exporter, such as `ENDPOINT`: the one for traces, else the one for all signals.
    private Optional<String> otlp(String option) {
        return find("OTEL_EXPORTER_OTLP_TRACES_" + option).or(() -> find("OTEL_EXPORTER_OTLP_" + option));
    }

    /// For a part such as `pep`. It exports until the process ends.
    public Tracing startTracing(String part) {
        return wantsTraces() ? Sdk.start(part, this) : Tracing.OFF;
    }

    /// The variables for one of several parts, which a single service name would merge.
    public Otel forPart(String part) {
        var own = new HashMap<>(environment);
        find(SERVICE_NAME).ifPresent(name -> own.put(SERVICE_NAME, name + "-" + part));
        return new Otel(own);
    }

    /// Left to itself, the SDK would send to localhost.
    public boolean wantsTraces() {
        return !find("OTEL_SDK_DISABLED").map(Boolean::parseBoolean).orElse(false)
                && find("OTEL_TRACES_EXPORTER")
                        .map(exporter -> !exporter.equals("none"))
                        .orElse(otlp("ENDPOINT").isPresent());
    }

    /// SDKs differ in their default, so people give only the endpoint, and its port says which they mean.
    String protocol() {
        return otlp("PROTOCOL").orElse(otlp("ENDPOINT").orElse("").matches(".*:4317/?") ? "grpc" : "http/protobuf");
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
