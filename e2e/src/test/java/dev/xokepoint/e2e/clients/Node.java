package dev.xokepoint.e2e.clients;

import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The official Node packages, installed and compiled once for a run of the tests.
final class Node {
    private static final Path FOLDER = Launcher.root().resolve("e2e/clients/node");

    static {
        Output.of(in("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"))
                .ok();
        Output.of(in("npm", "run", "build")).ok();
    }

    private Node() {}

    static ProcessBuilder command(String... arguments) {
        var command = new ArrayList<>(List.of("node"));
        command.addAll(List.of(arguments));
        return in(command.toArray(String[]::new));
    }

    private static ProcessBuilder in(String... command) {
        return new ProcessBuilder(command).directory(FOLDER.toFile());
    }
}
