package dev.xokepoint.kit.telemetry;

import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.telemetry.Otel.Signal;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdkBuilder;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// OpenTelemetry's SDK, which is loaded only if traces or logs are wanted.
final class Sdk {
    private static final Duration LAST_FLUSH = Duration.ofSeconds(1);

    private Sdk() {}

    static Tracing start(String part, Otel otel) {
        List<WatchedExporter> exporters = new ArrayList<>();
        SdkTracerProvider provider = configure(part, otel, exporters);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (exporters.stream().noneMatch(exporter -> exporter.isLost(LAST_FLUSH))) {
                provider.forceFlush().join(LAST_FLUSH.toMillis(), TimeUnit.MILLISECONDS);
            }
        }));
        return new Tracing(provider.get("dev.xokepoint"));
    }

    private static SdkTracerProvider configure(String part, Otel otel, List<WatchedExporter> exporters) {
        var sdk = AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> Map.of("otel.bsp.schedule.delay", "1000"))
                .addSamplerCustomizer((chosen, _) ->
                        otel.find("OTEL_TRACES_SAMPLER").isPresent() ? chosen : Sampler.parentBased(new Rationed()))
                .addSpanExporterCustomizer((exporter, _) -> {
                    exporters.add(new WatchedExporter(part, exporter));
                    return exporters.getLast();
                })
                .addTracerProviderCustomizer((builder, _) -> builder.setIdGenerator(new GivenIds()));
        return build(sdk, part, otel, Signal.TRACES).getSdkTracerProvider();
    }

    /// An SDK that exports one signal, as the variables say.
    static OpenTelemetrySdk build(AutoConfiguredOpenTelemetrySdkBuilder sdk, String part, Otel otel, Signal signal) {
        String other = signal == Signal.TRACES ? "otel.logs.exporter" : "otel.traces.exporter";
        try {
            return sdk.disableShutdownHook()
                    .addPropertiesSupplier(() -> Map.of(
                            "otel.service.name",
                            "xokepoint-" + part,
                            "otel.exporter.otlp.protocol",
                            otel.protocol(signal)))
                    .addPropertiesCustomizer(_ -> otel.properties())
                    .addPropertiesCustomizer(_ -> Map.of("otel.metrics.exporter", "none", other, "none"))
                    .build()
                    .getOpenTelemetrySdk();
        } catch (ConfigurationException | IllegalArgumentException e) {
            throw new StartException("The OTEL_* variables cannot be used: " + e.getMessage(), e);
        }
    }

    private static final class GivenIds implements IdGenerator {
        @Override
        public String generateSpanId() {
            return Tracing.REPEATED_SPAN.isBound()
                    ? Tracing.REPEATED_SPAN.get()
                    : IdGenerator.random().generateSpanId();
        }

        @Override
        public String generateTraceId() {
            return Tracing.NEW_TRACE.isBound()
                    ? Tracing.NEW_TRACE.get()
                    : IdGenerator.random().generateTraceId();
        }
    }
}
