package dev.xokepoint.catalog.review;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.Review.State;
import dev.xokepoint.catalog.items.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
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
        record(draft, null);
    }

    /// For a discovery that nobody watches: what is new cannot be decided on until an administrator fetches it.
    void recordUnseen(Draft draft, Instant now) {
        record(draft, now);
    }

    private void record(Draft draft, @Nullable Instant unseenSince) {
        String server = listing.server();
        Item.Listing before = draft.listing(server);
        if (before != null && before.transport() != listing.transport()) {
            forget(draft, server);
        }
        var fetched = definitions.stream()
                .map(found -> merged(draft.definition(server, found.tool()), found, unseenSince))
                .toList();
        draft.ownedBy(Kind.DEFINITION, server).forEach(item -> draft.remove(item.key()));
        draft.put(listing);
        fetched.forEach(draft::put);
        quarantine(draft, server);
    }

    /// Another spacing or order of keys is no change.
    private static Item.Definition merged(
            Item.@Nullable Definition known, Item.Definition found, @Nullable Instant unseenSince) {
        if (known == null
                || !known.digest().equals(found.digest())
                || !Objects.equals(known.problem(), found.problem())) {
            return found.withUnseenSince(unseenSince);
        }
        return unseenSince == null ? known.withUnseenSince(null) : known;
    }

    /// Judges a server's approvals by the definitions last fetched.
    public static void quarantine(Draft draft, String server) {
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
