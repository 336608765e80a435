package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.kit.Typos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "connect", description = "Print the set-up of an MCP client for a server.")
public final class ConnectCommand extends ClientCommand {
    @Parameters(paramLabel = "CLIENT", description = "claude-code, cursor, vscode or codex.")
    String typed = "";

    @Option(names = "--server", required = true, paramLabel = "SERVER", description = "The server's name.")
    String server = "";

    @Option(
            names = "--with-token",
            description = "Send a token instead of signing in. It is the default where nobody can sign in.")
    boolean withToken;

    @Override
    public void run() {
        McpClient client = McpClient.named(typed).orElseThrow(() -> {
            List<String> known =
                    Stream.of(McpClient.values()).map(McpClient::word).toList();
            return new CommandException(
                    "The clients are " + String.join(", ", known) + "." + Typos.nearest(typed, known));
        });
        JsonNode entrance = api().get("servers/" + AdminApi.segment(server) + "/entrance");
        boolean signIn = !withToken && !entrance.path("signIn").isEmpty();
        String setUp = client.setUp(server, text(entrance, "url"), signIn);
        List<String> notes = signIn ? signInNotes(client, entrance) : tokenNotes(client);
        var shown = AdminApi.body()
                .put("client", client.word())
                .put("url", text(entrance, "url"))
                .put("where", client.where())
                .put("setUp", setUp);
        notes.forEach(shown.putArray("notes")::add);
        // Only the set-up is on standard output, so it can be saved or run.
        if (!invocation().json()) {
            tell(client.where());
        }
        show(shown, _ -> setUp.lines().toList());
        if (!invocation().json()) {
            notes.forEach(this::tell);
        }
    }

    private static List<String> signInNotes(McpClient client, JsonNode entrance) {
        Optional<JsonNode> agent = entrance.path("agents")
                .valueStream()
                .filter(candidate -> candidate
                        .path(client.key())
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList()
                        .containsAll(client.ids()))
                .findAny();
        if (agent.isPresent()) {
            return List.of("It opens a browser to sign in, and then acts as agent " + text(agent.get(), "agent") + ".");
        }
        List<String> notes = new ArrayList<>(List.of(
                "No agent lists this client yet, so its sign-in would be refused. Add to an agent in the configuration:",
                "  consent: [{group: " + entrance.at("/signIn/0").asString() + "/GROUP}]",
                "  oauth:",
                "    " + client.key() + ":"));
        client.ids().forEach(id -> notes.add("      - " + id));
        return notes;
    }

    private List<String> tokenNotes(McpClient client) {
        return Stream.of(
                        withToken
                                ? ""
                                : "No connection has signIn, so nobody can sign in and the client needs a token.",
                        client.tokenAdvice(),
                        "  export " + McpClient.VARIABLE + "=$("
                                + invocation()
                                        .command("token --subject ID --agent AGENT --server " + server + " --ttl 8h")
                                + ")")
                .filter(note -> !note.isEmpty())
                .toList();
    }
}
