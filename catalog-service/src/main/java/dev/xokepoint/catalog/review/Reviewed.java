package dev.xokepoint.catalog.review;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// A tool as last fetched, with what was decided on it. No definition has been parsed.
public record Reviewed(String name, Item.@Nullable Definition fetched, Item.@Nullable Review review) {
    /// The statuses of a tool that waits for a decision, the most urgent first.
    public static final List<String> WAITING = List.of("quarantined", "changed", "pending");

    /// In order of their names.
    public static List<Reviewed> at(Items items, String server) {
        return Stream.of(Kind.DEFINITION, Kind.REVIEW)
                .flatMap(kind -> items.ownedBy(kind, server).stream())
                .map(item -> item.key().name())
                .distinct()
                .sorted()
                .map(tool -> new Reviewed(tool, items.definition(server, tool), items.review(server, tool)))
                .toList();
    }

    /// An approved tool that has become unusable is quarantined, since its callers wait for a decision.
    public String status() {
        boolean quarantined = review != null && review.state() == Item.Review.State.QUARANTINED;
        if (fetched != null && fetched.problem() != null && !quarantined) {
            return "unusable";
        }
        return review == null
                ? "pending"
                : switch (review.state()) {
                    case APPROVED -> isAsDecided() ? "approved" : "changed";
                    case QUARANTINED -> "quarantined";
                    case REJECTED -> "rejected";
                };
    }

    public boolean waits() {
        return WAITING.contains(status());
    }

    /// Parses its definitions.
    public ServerReview.Tool read() {
        JsonNode approved = review == null || isAsDecided() || review.state() == Item.Review.State.REJECTED
                ? null
                : tree(review.json());
        if (fetched == null) {
            return new ServerReview.Tool(name, status(), null, null, approved, null, List.of());
        }
        JsonNode definition = tree(fetched.json());
        return new ServerReview.Tool(
                name, status(), fetched.digest(), definition, approved, fetched.problem(), Oddities.of(definition));
    }

    private boolean isAsDecided() {
        return fetched != null && review != null && fetched.digest().equals(review.digest());
    }

    private static JsonNode tree(String json) {
        return Json.TRUSTED.mapper().readTree(json);
    }
}
