package dev.xokepoint.e2e.records;

import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.Instance;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.logs.v1.LogRecord;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/// Takes OTLP logs, in requests of up to 100 kB.
public final class Siem implements AutoCloseable {
    private static final int MAX_BYTES = 100_000;

    /// By `log.record.uid`.
    public final Map<String, LogRecord> logs = new ConcurrentHashMap<>();

    final AtomicInteger turnedAway = new AtomicInteger();
    volatile boolean down;
    private final Site site = new Site();

    public Siem() throws Exception {
        site.serve("/v1/logs", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            int status = down ? 503 : body.length > MAX_BYTES ? 413 : 200;
            if (status == 200) {
                ExportLogsServiceRequest.parseFrom(body).getResourceLogsList().stream()
                        .flatMap(resource -> resource.getScopeLogsList().stream())
                        .flatMap(scope -> scope.getLogRecordsList().stream())
                        .forEach(log -> logs.put(texts(log).get("log.record.uid"), log));
            } else {
                turnedAway.incrementAndGet();
            }
            Site.answer(exchange, status, "");
        });
    }

    public Instance.Builder watch(Instance.Builder instance) {
        return instance.environment("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT", site.url() + "/v1/logs");
    }

    public static Map<String, String> texts(LogRecord log) {
        return log.getAttributesList().stream()
                .collect(Collectors.toMap(
                        KeyValue::getKey, each -> each.getValue().getStringValue()));
    }

    @Override
    public void close() {
        site.close();
    }
}
