package dev.xokepoint.e2e.console;

import dev.xokepoint.e2e.clients.Toolchain;
import dev.xokepoint.e2e.harness.Output;
import java.util.Map;

/// Runs a script of `e2e/clients/node/src/console`, which fails if one of its assertions does.
final class Chromium {
    private Chromium() {}

    /// `link` is what `xokepoint console` printed. Returns what the script printed.
    static String run(String script, String link, Map<String, String> environment) {
        ProcessBuilder node = Toolchain.NODE.command("node", "target/console/" + script + ".js");
        node.environment().putAll(environment);
        node.environment().put("CHROMIUM", Toolchain.chromium());
        node.environment().put("CONSOLE_LINK", link);
        return Output.of(node).ok();
    }
}
