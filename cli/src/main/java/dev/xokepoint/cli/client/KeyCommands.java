package dev.xokepoint.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "keys", description = "Replace the keys that sign tokens.", subcommands = KeyCommands.Rotate.class)
public final class KeyCommands {
    @Command(
            name = "rotate",
            description = "Sign with new keys from now on. That also happens by itself, every 90 days.")
    static final class Rotate extends ClientCommand {
        @Option(
                names = "--drop-old",
                description = "Void every token signed so far. Otherwise the last keys still verify.")
        boolean dropOld;

        @Override
        public void run() {
            showChange(api().post("keys/rotate", AdminApi.body().put("dropOld", dropOld)));
        }
    }
}
