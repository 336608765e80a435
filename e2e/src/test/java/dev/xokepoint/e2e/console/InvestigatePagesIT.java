package dev.xokepoint.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.harness.Instance;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InvestigatePagesIT {
    @AutoClose
    private static final Instance instance = Instance.builder()
            .environment("XOKEPOINT_TRACE_URL", "http://127.0.0.1:16686/trace/{traceId}")
            .start();

    @Test
    void fromTheInboxToARecordAndItsFix() {
        var environment = Map.of(
                "ADMIN_TOKEN", instance.adminToken(),
                "GATEWAY", instance.mcpUrl("git").toString(),
                "OPENFGA_PID", Long.toString(instance.pid("openfga")));
        assertThat(Chromium.run("investigate", instance.cli("console").ok(), environment))
                .isEmpty();
    }
}
