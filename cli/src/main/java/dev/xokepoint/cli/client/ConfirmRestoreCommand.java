package dev.xokepoint.cli.client;

import picocli.CommandLine.Command;

@Command(
        name = "confirm-restore",
        description = "Let calls through after a restore. First revoke again what was revoked after the backup.")
public final class ConfirmRestoreCommand extends ClientCommand {
    @Override
    public void run() {
        showChange(api().post("restore/confirm", AdminApi.body()));
    }
}
