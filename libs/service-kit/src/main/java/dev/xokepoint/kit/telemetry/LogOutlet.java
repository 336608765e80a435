package dev.xokepoint.kit.telemetry;

import io.opentelemetry.api.logs.LogRecordBuilder;
import io.opentelemetry.api.logs.Logger;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.logs.data.LogRecordData;
import io.opentelemetry.sdk.logs.export.LogRecordExporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/// The OTLP exporter of logs, without the SDK's queue, which drops what it cannot send. It serves one thread.
public final class LogOutlet {
    private final List<LogRecordExporter> exporters = new ArrayList<>();
    private final List<LogRecordData> emitted = new ArrayList<>();
    private final Logger logger;

    LogOutlet(String part, Otel otel) {
        var sdk = AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> Map.of("otel.java.exporter.otlp.retry.disabled", "true"))
                .addLogRecordExporterCustomizer((exporter, _) -> {
                    exporters.add(exporter);
                    return LogRecordExporter.composite();
                })
                .addLogRecordProcessorCustomizer((queue, _) -> {
                    queue.shutdown();
                    return (_, log) -> emitted.add(log.toLogRecordData());
                });
        logger = Sdk.build(sdk, part, otel, Otel.Signal.LOGS)
                .getSdkLoggerProvider()
                .get("dev.xokepoint");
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
