package dev.xokepoint.catalog.change;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What is valid, and probably does not do what its author expects.
public final class Warnings {
    private static final int MAX_SHOWN = 50;

    private final Items items;
    private final Instant now;
    private final List<String> warnings = new ArrayList<>();

    /// A first `apply` has one for each granted tool, so they come last, where they crowd out no typo.
    private final List<String> unapproved = new ArrayList<>();

    private final Set<List<Object>> seen = new HashSet<>();

    private Warnings(Items items, Instant now) {
        this.items = items;
        this.now = now;
    }

    public static List<String> about(List<Item> subjects, Items items, Instant now) {
        var found = new Warnings(items, now);
        for (Item item : subjects) {
            if (found.warnings.size() > MAX_SHOWN) {
                break;
            }
            found.consider(item);
        }
        return capped(Stream.concat(found.warnings.stream(), found.unapproved.stream()));
    }

    /// About the settings and grants that name a tool which a discovered server does not list.
    public static List<String> aboutUnlisted(Items items, String server) {
        var settings =
                items.ownedBy(Kind.TOOL, server).stream().map(tool -> tool.key().name());
        var granted = items.all(Kind.GRANT).stream()
                .map(Item.Grant.class::cast)
                .filter(grant -> grant.server().equals(server))
                .map(Item.Grant::tool);
        return capped(Stream.concat(settings, granted)
                .distinct()
                .filter(tool -> isUnlisted(items, server, tool))
                .map(tool -> unlisted(items, server, tool)));
    }

    private static List<String> capped(Stream<String> warnings) {
        var shown = new ArrayList<>(warnings.limit(MAX_SHOWN + 1).toList());
        if (shown.size() > MAX_SHOWN) {
            shown.set(MAX_SHOWN, "There are more warnings than these.");
        }
        return shown;
    }

    private static boolean isUnlisted(Items items, String server, String tool) {
        return items.listing(server) != null && items.definition(server, tool) == null;
    }

    private static String unlisted(Items items, String server, String tool) {
        return Hints.unlisted(items, server, tool) + " Settings and grants under that name have no effect.";
    }

    private void consider(Item item) {
        Items.secretOf(item)
                .filter(secret -> items.get(Key.of(Kind.SECRET, secret)) == null)
                .ifPresent(secret -> warnings.add(
                        "The " + item.key() + " gets no credential until you run: xokepoint secret set " + secret));
        switch (item) {
            case Item.GroupDelegation delegation -> checkExpiry(item, delegation.expires());
            case Item.Tool tool -> checkTool(tool.server(), tool.name(), false);
            case Item.Delegation delegation -> checkExpiry(item, delegation.expires());
            case Item.Grant grant -> {
                checkTool(grant.server(), grant.tool(), true);
                checkExpiry(item, grant.expires());
            }
            default -> {}
        }
    }

    private void checkTool(String server, String tool, boolean granted) {
        if (!seen.add(List.of(server, tool, granted))) {
            return;
        }
        Item.Review review = items.review(server, tool);
        if (isUnlisted(items, server, tool)) {
            if (seen.add(List.of(server, tool))) {
                warnings.add(unlisted(items, server, tool));
            }
        } else if (granted && (review == null || review.state() != Item.Review.State.APPROVED)) {
            unapproved.add(server + "/" + tool + " is not approved, so its grant has no effect yet.");
        }
    }

    private void checkExpiry(Item item, @Nullable Instant expires) {
        if (expires != null && !expires.isAfter(now)) {
            warnings.add("The " + item.key() + " expired at " + expires + ".");
        }
    }
}
