package dev.xokepoint.kit.telemetry;

/// What one service shows of itself. Services that share a JVM each have their own.
public record Telemetry(Tracing tracing, Metrics metrics, Readiness readiness) {
    public Telemetry(Tracing tracing) {
        this(tracing, new Metrics(), new Readiness(System::nanoTime));
    }
}
