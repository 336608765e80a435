package dev.xokepoint.e2e.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The checkout's `./xokepoint`, which runs the packaged product.
public final class Launcher {
    private Launcher() {}

    /// The checkout around the working directory.
    public static Path root() {
        for (Path folder = Path.of("").toAbsolutePath(); folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("xokepoint"))) {
                return folder;
            }
        }
        throw new IllegalStateException("Run this inside a checkout of Xokepoint.");
    }

    /// A command that builds nothing, and is unaffected by the caller's own Xokepoint settings.
    public static ProcessBuilder command(List<String> arguments) {
        var command = new ArrayList<>(List.of(root().resolve("xokepoint").toString()));
        command.addAll(arguments);
        var builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("XOKEPOINT_") || name.startsWith("OTEL_"));
        builder.environment().put("XOKEPOINT_BUILD", "never");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder;
    }
}
