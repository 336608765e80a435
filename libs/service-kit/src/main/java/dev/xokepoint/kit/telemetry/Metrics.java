package dev.xokepoint.kit.telemetry;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.LongSupplier;

/// A service's Prometheus metrics. A label's value must come from the code or the catalog, never from a caller.
public final class Metrics {
    /// The buckets of the MCP semantic conventions, and three below them for the time of a decision.
    private static final double[] SECONDS = {
        0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300
    };

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Supplier<PrometheusRegistry> withJvm = Suppliers.memoize(this::addJvm);
    private final Supplier<Histogram> batches =
            Suppliers.memoize(() -> histogram("xokepoint_batch_size", "The items that shared a request.", "stage")
                    .classicExponentialUpperBounds(1, 2, 10)
                    .register(registry));

    public Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }

    /// `value` is read only when the metrics are.
    public void gauge(String name, String help, LongSupplier value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(gauge -> gauge.call((double) value.getAsLong()))
                .register(registry);
    }

    /// In seconds.
    public Histogram durations(String name, String help, String... labels) {
        return histogram(name, help, labels).classicUpperBounds(SECONDS).register(registry);
    }

    public DistributionDataPoint batchSizes(String stage) {
        return batches.get().labelValues(stage);
    }

    public static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    private static Histogram.Builder histogram(String name, String help, String... labels) {
        return Histogram.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .classicOnly()
                .withoutExemplars();
    }

    /// In Prometheus's text format.
    public byte[] scrape() throws IOException {
        var text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, withJvm.get().scrape());
        return text.toByteArray();
    }

    /// Left until the first scrape, since loading the management beans would slow the start.
    private PrometheusRegistry addJvm() {
        JvmMemoryMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        JvmThreadsMetrics.builder().register(registry);
        ProcessMetrics.builder().register(registry);
        return registry;
    }
}
