package dev.xokepoint.cli.client;

import static dev.xokepoint.cli.terminal.Invocation.quote;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/// A well-known MCP client: how it is set up, and how the built-in issuer recognizes it.
enum McpClient {
    CLAUDE_CODE("Run:", "metadataDocuments", "https://claude.ai/oauth/claude-code-client-metadata"),
    CURSOR(
            "Put in ~/.cursor/mcp.json, or a project's .cursor/mcp.json:",
            "dynamicRedirectUris",
            "cursor://anysphere.cursor-mcp/oauth/callback https://www.cursor.com/agents/mcp/oauth/callback http://localhost:8787/callback"),
    VSCODE(
            "Put in a project's .vscode/mcp.json:",
            "metadataDocuments",
            "https://vscode.dev/oauth/client-metadata.json"),
    CODEX("Run:", "dynamicRedirectUris", "http://127.0.0.1/callback/*");

    /// Not `XOKEPOINT_TOKEN`, which is an administrator's.
    static final String VARIABLE = "XOKEPOINT_AGENT_TOKEN";

    private final String where;
    private final String key;
    private final String ids;

    McpClient(String where, String key, String ids) {
        this.where = where;
        this.key = key;
        this.ids = ids;
    }

    /// In any case, with or without a separator. "claude" will do.
    static Optional<McpClient> named(String typed) {
        String plain = typed.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "").replaceFirst("^claude$", "claudecode");
        return Stream.of(values())
                .filter(client -> client.word().replace("-", "").equals(plain))
                .findAny();
    }

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String where() {
        return where;
    }

    /// The key under an agent's `oauth` that must list the [#ids].
    String key() {
        return key;
    }

    List<String> ids() {
        return List.of(ids.split(" ", -1));
    }

    String tokenAdvice() {
        return this == VSCODE ? "It asks for the token, which this gives:" : "Before that, in the same shell:";
    }

    String setUp(String server, String url, boolean signIn) {
        return switch (this) {
            case CLAUDE_CODE ->
                "claude mcp add --transport http " + server + " " + quote(url)
                        + (signIn ? "" : " --header \"Authorization: Bearer $" + VARIABLE + "\"");
            case CODEX ->
                "codex mcp add " + server + " --url " + quote(url)
                        + (signIn ? "\ncodex mcp login " + server : " --bearer-token-env-var " + VARIABLE);
            case CURSOR -> {
                ObjectNode file = AdminApi.body();
                ObjectNode entry =
                        file.putObject("mcpServers").putObject(server).put("url", url);
                if (!signIn) {
                    entry.putObject("headers").put("Authorization", "Bearer ${env:" + VARIABLE + "}");
                }
                yield file.toPrettyString();
            }
            case VSCODE -> {
                ObjectNode file = AdminApi.body();
                ObjectNode entry = file.putObject("servers")
                        .putObject(server)
                        .put("type", "http")
                        .put("url", url);
                if (!signIn) {
                    String input = "xokepoint-" + server;
                    entry.putObject("headers").put("Authorization", "Bearer ${input:" + input + "}");
                    file.putArray("inputs")
                            .addObject()
                            .put("id", input)
                            .put("type", "promptString")
                            .put("description", "A token for " + server)
                            .put("password", true);
                }
                yield file.toPrettyString();
            }
        };
    }
}
