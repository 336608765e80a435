package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Visit;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The approved tools, to choose one from. A choice leads to the same page, with `server` and `tool`.
public record Chooser(Head head, List<String> servers, Slice<Row> tools) {
    private static final int MAX_DESCRIPTION = 160;

    public record Row(String server, String tool, String description, boolean granted, String url) {}

    static Chooser of(Items items, String agent, Visit visit) {
        String server = visit.query().text("server");
        Predicate<String> search = visit.query().search("q");
        List<Item.Review> found = (server.isEmpty() ? items.all(Kind.REVIEW) : items.ownedBy(Kind.REVIEW, server))
                .stream()
                        .map(Item.Review.class::cast)
                        .filter(review -> isApproved(review) && search.test(review.tool()))
                        .toList();
        String here = visit.request().getUri().getRawPath();
        return new Chooser(
                Head.of(items, agent),
                serversIn(items),
                Slice.of(found, visit, "server", "q")
                        .map(review -> new Row(
                                review.server(),
                                review.tool(),
                                Words.clip(
                                        Json.TRUSTED
                                                .mapper()
                                                .readTree(review.json())
                                                .path("description")
                                                .asString(""),
                                        MAX_DESCRIPTION),
                                items.get(Key.grant(agent, review.server(), review.tool())) != null,
                                Links.of(here, "server", review.server(), "tool", review.tool()))));
    }

    static List<String> serversIn(Items items) {
        return items.all(Kind.SERVER).stream()
                .map(server -> server.key().owner())
                .toList();
    }

    static boolean isApproved(Item.@Nullable Review review) {
        return review != null && review.state() == Item.Review.State.APPROVED;
    }
}
