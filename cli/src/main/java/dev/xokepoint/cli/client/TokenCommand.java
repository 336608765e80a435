package dev.xokepoint.cli.client;

import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "token",
        description = "Print a token with which an agent calls a server for a local subject.",
        subcommands = TokenCheckCommand.class)
public final class TokenCommand extends ClientCommand {
    @Option(names = "--subject", paramLabel = "ID", description = "The token acts for local/ID.")
    String subject = "";

    @Option(names = "--agent", paramLabel = "AGENT", description = "The agent's name.")
    String agent = "";

    @Option(names = "--server", paramLabel = "SERVER", description = "The only server that accepts it.")
    String server = "";

    @Option(
            names = "--ttl",
            paramLabel = "SPAN",
            converter = Times.Span.class,
            description = "How long it lasts. Default: 1h.")
    Duration ttl = Duration.ofHours(1);

    @Override
    public void run() {
        // Picocli would require them of `token check` too.
        if (subject.isEmpty() || agent.isEmpty() || server.isEmpty()) {
            throw new ParameterException(
                    root().getSubcommands().get("token"), "A token needs --subject, --agent and --server.");
        }
        var request =
                AdminApi.body().put("subject", subject).put("agent", agent).put("server", server);
        show(
                api().post("tokens", request.put("ttlSeconds", ttl.toSeconds())),
                answer -> List.of(text(answer, "token")));
    }
}
