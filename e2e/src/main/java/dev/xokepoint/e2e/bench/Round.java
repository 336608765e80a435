package dev.xokepoint.e2e.bench;

import java.util.List;
import java.util.Map;

/// One gateway's figures for one round. CPU is in microseconds a call, and `cpu` includes that of the `parts`.
/// Rate and latency are those of the first load.
record Round(List<Load.Result> loads, double cpu, Map<String, Double> parts) {
    double perSecond() {
        return loads.getFirst().perSecond();
    }

    double millisAt(double percentile) {
        return loads.getFirst().millisAt(percentile);
    }
}
