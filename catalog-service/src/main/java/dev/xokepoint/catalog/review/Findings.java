package dev.xokepoint.catalog.review;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.Review.State;
import dev.xokepoint.catalog.items.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What one discovery of a server found.
public record Findings(Item.Listing listing, List<Item.Definition> definitions) {
    /// Drops all that was discovered and decided about a server.
    public static void forget(Draft draft, String server) {
        for (Kind kind : List.of(Kind.LISTING, Kind.DEFINITION, Kind.REVIEW)) {
            draft.ownedBy(kind, server).forEach(item -> draft.remove(item.key()));
        }
    }

    /// Makes these the definitions last fetched, and quarantines the approved tools that are no longer what was
    /// approved.
    public void record(Draft draft) {
        String server = listing.server();
        Item.Listing before = draft.listing(server);
        if (before != null && before.transport() != listing.transport()) {
            forget(draft, server);
        }
        draft.ownedBy(Kind.DEFINITION, server).forEach(item -> draft.remove(item.key()));
        draft.put(listing);
        definitions.forEach(draft::put);
        for (Item item : draft.ownedBy(Kind.REVIEW, server)) {
            var review = (Item.Review) item;
            if (review.state() == State.APPROVED && !stillHolds(review, draft.definition(server, review.tool()))) {
                draft.put(new Item.Review(server, review.tool(), review.json(), review.digest(), State.QUARANTINED));
            }
        }
    }

    private static boolean stillHolds(Item.Review review, Item.@Nullable Definition fetched) {
        return fetched != null
                && fetched.problem() == null
                && (fetched.digest().equals(review.digest()) || Prose.isAllThatDiffers(review.json(), fetched.json()));
    }
}
