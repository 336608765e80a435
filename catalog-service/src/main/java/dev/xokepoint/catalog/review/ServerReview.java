package dev.xokepoint.catalog.review;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import java.util.List;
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

    static ServerReview of(Items items, Item.Server server, List<String> warnings) {
        String name = server.name();
        Item.Listing listing = items.listing(name);
        var tools = Stream.of(Kind.DEFINITION, Kind.REVIEW)
                .flatMap(kind -> items.ownedBy(kind, name).stream())
                .map(item -> item.key().name())
                .distinct()
                .sorted()
                .map(tool -> tool(tool, items.definition(name, tool), items.review(name, tool)))
                .toList();
        return new ServerReview(
                name,
                server.url(),
                listing == null ? null : Words.of(listing.transport()),
                listing == null ? null : listing.protocolVersion(),
                tools,
                Stream.concat(warnings.stream(), tools.stream().flatMap(ServerReview::oddities))
                        .toList());
    }

    /// Only while the tool waits for a decision.
    private static Stream<String> oddities(Tool tool) {
        return !List.of("pending", "changed", "quarantined").contains(tool.status())
                ? Stream.empty()
                : tool.warnings().stream().map(warning -> "Tool " + tool.name() + ": " + warning);
    }

    private static Tool tool(String name, Item.@Nullable Definition fetched, Item.@Nullable Review review) {
        boolean same = fetched != null && review != null && fetched.digest().equals(review.digest());
        String status = review == null
                ? "pending"
                : switch (review.state()) {
                    case APPROVED -> same ? "approved" : "changed";
                    case QUARANTINED -> "quarantined";
                    case REJECTED -> "rejected";
                };
        JsonNode approved =
                same || review == null || review.state() == Item.Review.State.REJECTED ? null : tree(review.json());
        if (fetched == null) {
            return new Tool(name, status, null, null, approved, null, List.of());
        }
        String problem = fetched.problem();
        JsonNode definition = tree(fetched.json());
        return new Tool(
                name,
                problem == null ? status : "unusable",
                fetched.digest(),
                definition,
                approved,
                problem,
                Oddities.of(definition));
    }

    private static JsonNode tree(String json) {
        return Json.TRUSTED.mapper().readTree(json);
    }
}
