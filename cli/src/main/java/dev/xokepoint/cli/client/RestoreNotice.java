package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.Invocation;
import java.util.List;
import tools.jackson.databind.JsonNode;

/// What an administrator has to do after a restore.
public final class RestoreNotice {
    private RestoreNotice() {}

    /// Empty unless the instance holds its calls.
    public static List<String> ifHeld(Invocation invocation, AdminApi api) {
        JsonNode state = api.get("restore");
        return state.path("held").asBoolean()
                ? lines(invocation, state.path("backedUp").asString())
                : List.of();
    }

    public static List<String> lines(Invocation invocation, String backedUp) {
        return """
                Every call is blocked until you confirm the restore: whatever was revoked after %s is back.
                1. See what is in force:
                     %s
                     %s
                     %s
                2. Repeat what was done since then: each revoke, suspend, rejected tool, withdrawn consent, removed gateway
                   or administrator, replaced secret and `keys rotate --drop-old`. Apply your newest configuration.
                3. Tokens for automation are suspended. Revoke each, or resume it:
                     %s
                     %s
                4. Let calls through:
                     %s
                """.formatted(
                backedUp,
                invocation.command("history"),
                invocation.command("export"),
                invocation.command("gateway list"),
                invocation.command("admin-token list"),
                invocation.command("resume subject local/token:NAME"),
                invocation.command("confirm-restore")).lines().toList();
    }
}
