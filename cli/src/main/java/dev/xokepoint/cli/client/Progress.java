package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import java.time.Duration;
import java.util.function.Consumer;

/// Says every few seconds how far the catalog is, until it is closed. A quick request prints nothing.
final class Progress implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final Thread thread;

    Progress(AdminApi api, Consumer<String> tell) {
        thread = Thread.ofPlatform().daemon().start(() -> report(api, tell));
    }

    private static void report(AdminApi api, Consumer<String> tell) {
        int most = 0;
        try {
            while (true) {
                Thread.sleep(PAUSE);
                int left = api.get("progress").path("writesLeft").asInt(0);
                most = Math.max(most, left);
                tell.accept(left == 0 ? "Working..." : "Publishing: " + (most - left) * 100 / most + "%");
            }
        } catch (InterruptedException | CommandException _) {
            // The request has ended, or will say what is wrong itself.
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
