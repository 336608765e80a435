package dev.xokepoint.pep.gateway;

import dev.xokepoint.kit.telemetry.Telemetry;
import dev.xokepoint.kit.telemetry.Tracing;
import io.prometheus.metrics.core.metrics.Histogram;

/// What all requests are observed with. The names are those of the MCP semantic conventions.
public record Instruments(Tracing tracing, Histogram served, Histogram forwarded) {
    public static Instruments of(Telemetry telemetry) {
        String[] labels = {"mcp_method_name", "server", "error_type"};
        var metrics = telemetry.metrics();
        return new Instruments(
                telemetry.tracing(),
                metrics.durations("mcp_server_operation_duration_seconds", "From a request to its answer.", labels),
                metrics.durations("mcp_client_operation_duration_seconds", "A call's time at its server.", labels));
    }
}
