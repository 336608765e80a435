package dev.xokepoint.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.harness.Instance;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GuardIT {
    @AutoClose
    private static final Instance instance = Instance.builder().demo().start();

    @Test
    void upsLinkSignsInOnce() {
        String link = instance.terminal().replaceFirst("(?s).*(http\\S+ticket=\\w+).*", "$1");
        assertThat(Chromium.run("sign-in", link, Map.of("ADMIN_TOKEN", instance.adminToken())))
                .isEmpty();
    }
}
