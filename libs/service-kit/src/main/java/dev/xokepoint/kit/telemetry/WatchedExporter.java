package dev.xokepoint.kit.telemetry;

import dev.xokepoint.kit.Words;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Logs one line when a collector is lost and one when it is back, in place of the SDK's stack traces.
final class WatchedExporter implements SpanExporter {
    private static final Logger log = LoggerFactory.getLogger(WatchedExporter.class);

    private final String service;
    private final SpanExporter exporter;
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile CompletableResultCode last = CompletableResultCode.ofSuccess();
    private volatile long lastBegan;

    WatchedExporter(String service, SpanExporter exporter) {
        this.service = service;
        this.exporter = exporter;
    }

    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
        CompletableResultCode result = exporter.export(spans);
        lastBegan = System.nanoTime();
        last = result;
        return result.whenComplete(() -> {
            if (failing.getAndSet(!result.isSuccess()) != result.isSuccess()) {
                return;
            }
            Throwable failure = result.getFailureThrowable();
            if (result.isSuccess()) {
                log.atInfo().addKeyValue("service", service).log("Spans are being exported again");
            } else {
                log.atWarn()
                        .addKeyValue("service", service)
                        .log(
                                "Cannot export spans, so they are dropped: {}",
                                failure == null || failure.getCause() == null
                                        ? "the collector refused them"
                                        : Words.of(failure));
            }
        });
    }

    /// Whether the last export failed, or has already taken longer than `patience`.
    boolean isLost(Duration patience) {
        return failing.get() || (!last.isDone() && System.nanoTime() - lastBegan > patience.toNanos());
    }

    @Override
    public CompletableResultCode flush() {
        return exporter.flush();
    }

    @Override
    public CompletableResultCode shutdown() {
        return exporter.shutdown();
    }
}
