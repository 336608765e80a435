package dev.xokepoint.e2e.bench;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/// One gateway's figures for one round. CPU is in microseconds a call, and `cpu` includes that of the `parts`.
record Round(Load.Result load, double cpu, Map<String, Double> parts) {
    double perSecond() {
        return load.answers() * 1e9 / load.took().toNanos();
    }

    double millisAt(double percentile) {
        return load.latency().getValueAtPercentile(percentile) / 1000.0;
    }

    static double median(List<Round> rounds, ToDoubleFunction<Round> figure) {
        double[] sorted = rounds.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }
}
