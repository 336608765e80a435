package dev.xokepoint.cli.client;

import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "console", description = "Print a link that signs a browser in to the console as you, once.")
public final class ConsoleCommand extends ClientCommand {
    public static final String ROUTE = "console-links";

    @Override
    public void run() {
        show(api().post(ROUTE, AdminApi.body()), link -> List.of(text(link, "url")));
    }
}
