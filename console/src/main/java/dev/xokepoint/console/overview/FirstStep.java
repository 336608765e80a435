package dev.xokepoint.console.overview;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.console.web.Links;
import java.util.List;

/// What a new installation needs before any call can pass.
public record FirstStep(String title, String text, String href, boolean done) {
    /// Empty once all are done.
    static List<FirstStep> of(Items items) {
        List<Item> servers = items.all(Kind.SERVER);
        var steps = List.of(
                new FirstStep(
                        "Add a server",
                        "Give the URL of an MCP server. Xokepoint fetches its tools.",
                        "/servers",
                        !servers.isEmpty()),
                new FirstStep(
                        "Review its tools",
                        "Only a definition that you approved ever reaches a model.",
                        servers.isEmpty()
                                ? "/servers"
                                : Links.server(servers.getFirst().key().owner()),
                        !items.all(Kind.REVIEW).isEmpty()),
                new FirstStep(
                        "Add an agent",
                        "Say whom it acts for and which tools it may call, or let it report first.",
                        "/agents",
                        !items.all(Kind.AGENT).isEmpty()));
        return steps.stream().allMatch(FirstStep::done) ? List.of() : steps;
    }
}
