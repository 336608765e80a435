package dev.xokepoint.kit.telemetry;

import dev.xokepoint.kit.StartException;
import io.opentelemetry.api.logs.LogRecordBuilder;
import io.opentelemetry.api.logs.Logger;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.logs.data.LogRecordData;
import io.opentelemetry.sdk.logs.export.LogRecordExporter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/// The OTLP exporter of logs, without the SDK's queue, which drops what it cannot send. It serves one thread.
public final class LogOutlet {
    private final List<LogRecordExporter> exporters = new ArrayList<>();
    private final List<LogRecordData> emitted = new ArrayList<>();
    private final Logger logger;

    private LogOutlet(String part, Otel otel, String protocol) {
        logger = AutoConfiguredOpenTelemetrySdk.builder()
                .disableShutdownHook()
                .addPropertiesSupplier(() -> Map.of(
                        "otel.service.name",
                        "xokepoint-" + part,
                        "otel.exporter.otlp.logs.protocol",
                        protocol,
                        "otel.java.exporter.otlp.retry.disabled",
                        "true"))
                .addPropertiesCustomizer(_ -> otel.properties())
                .addPropertiesCustomizer(_ -> Map.of("otel.metrics.exporter", "none", "otel.traces.exporter", "none"))
                .addLogRecordExporterCustomizer((exporter, _) -> {
                    exporters.add(exporter);
                    return LogRecordExporter.composite();
                })
                .addLogRecordProcessorCustomizer((queue, _) -> {
                    queue.shutdown();
                    return (_, log) -> emitted.add(log.toLogRecordData());
                })
                .build()
                .getOpenTelemetrySdk()
                .getSdkLoggerProvider()
                .get("dev.xokepoint");
    }

    /// Empty unless the variables ask for logs, by the rules that hold for traces.
    public static Optional<LogOutlet> open(String part, Otel otel) {
        Map<String, String> renamed = new HashMap<>();
        otel.environment().forEach((name, value) -> {
            if (!name.contains("_TRACES_")) {
                renamed.put(name.replace("_LOGS_", "_TRACES_"), value);
            }
        });
        var logs = new Otel(renamed);
        try {
            return logs.wantsTraces() ? Optional.of(new LogOutlet(part, otel, logs.protocol())) : Optional.empty();
        } catch (ConfigurationException | IllegalArgumentException e) {
            throw new StartException("The OTEL_* variables cannot be used: " + e.getMessage(), e);
        }
    }

    /// Sends, in one request, the log that `writer` makes of each item.
    public <T> CompletableResultCode send(List<T> items, BiConsumer<T, LogRecordBuilder> writer) {
        emitted.clear();
        for (T item : items) {
            LogRecordBuilder log = logger.logRecordBuilder();
            writer.accept(item, log);
            log.emit();
        }
        return exporters.getFirst().export(List.copyOf(emitted));
    }
}
