package dev.xokepoint.catalog.review;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.kit.Words;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// A server's tools as last fetched, with what was decided on each.
public record ServerReview(
        String server,
        String url,
        @Nullable String transport,
        @Nullable String protocolVersion,
        List<Tool> tools,
        List<String> warnings) {

    public record Tool(
            String name,
            String status,
            @Nullable String digest,
            @Nullable JsonNode definition,
            @Nullable JsonNode approvedDefinition,
            @Nullable String problem,
            List<String> warnings) {}

    /// Takes what it needs of the items. The supplier parses the definitions, and needs no lock for that.
    static Supplier<ServerReview> of(Items items, Item.Server server, List<String> warnings) {
        Item.Listing listing = items.listing(server.name());
        List<Reviewed> reviewed = Reviewed.at(items, server.name());
        return () -> {
            List<Tool> tools = reviewed.stream().map(Reviewed::read).toList();
            return new ServerReview(
                    server.name(),
                    server.url(),
                    listing == null ? null : Words.of(listing.transport()),
                    listing == null ? null : listing.protocolVersion(),
                    tools,
                    Stream.concat(warnings.stream(), tools.stream().flatMap(ServerReview::oddities))
                            .toList());
        };
    }

    /// Only while the tool waits for a decision.
    private static Stream<String> oddities(Tool tool) {
        return !Reviewed.WAITING.contains(tool.status())
                ? Stream.empty()
                : tool.warnings().stream().map(warning -> "Tool " + tool.name() + ": " + warning);
    }
}
