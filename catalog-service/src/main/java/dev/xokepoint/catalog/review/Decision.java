package dev.xokepoint.catalog.review;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.Review.State;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/// What an administrator decides on the definitions last fetched.
///
/// @param digests by tool, those that the administrator was shown
public record Decision(List<String> approve, boolean approveAll, List<String> reject, Map<String, String> digests) {
    /// Returns a warning for each tool that `approveAll` left out.
    List<String> record(Draft draft, String server) {
        if (draft.listing(server) == null) {
            throw CONFLICT.because("Server " + server + " has not been discovered. Run: xokepoint review " + server);
        }
        if (!Collections.disjoint(approve, reject)) {
            throw INVALID.because("A tool cannot be both approved and rejected.");
        }
        digests.forEach((tool, shown) -> {
            if (!fetched(draft, server, tool).digest().equals(shown)) {
                throw CONFLICT.because(server + "/" + tool + " has changed since it was shown. Review it again.");
            }
        });
        reject.forEach(tool -> reject(draft, server, tool));
        for (String tool : approve) {
            Item.Definition definition = fetched(draft, server, tool);
            if (definition.problem() != null) {
                throw INVALID.because(unusable(definition));
            }
            decide(draft, definition, State.APPROVED);
        }
        return approveAll ? approveTheRest(draft, server) : List.of();
    }

    private List<String> approveTheRest(Draft draft, String server) {
        List<String> skipped = new ArrayList<>();
        for (Item item : draft.ownedBy(Kind.DEFINITION, server)) {
            var definition = (Item.Definition) item;
            Item.Review review = draft.review(server, definition.tool());
            if (definition.problem() != null) {
                skipped.add(unusable(definition));
            } else if (review != null && review.state() == State.REJECTED) {
                skipped.add(server + "/" + definition.tool() + " stays rejected until it is approved by name.");
            } else {
                decide(draft, definition, State.APPROVED);
            }
        }
        return skipped;
    }

    /// Rejecting a tool that the server dropped clears it from the review.
    private void reject(Draft draft, String server, String tool) {
        Item.Review review = draft.review(server, tool);
        if (review != null && draft.definition(server, tool) == null) {
            draft.remove(review.key());
        } else {
            decide(draft, fetched(draft, server, tool), State.REJECTED);
        }
    }

    private void decide(Draft draft, Item.Definition definition, State state) {
        if (definition.unseenSince() != null && !digests.containsKey(definition.tool())) {
            throw CONFLICT.because("Nothing was decided: a scheduled rediscovery has found a definition of "
                    + definition.key().label() + " that nobody has seen. Read it with: xokepoint review "
                    + definition.server());
        }
        draft.put(definition.withUnseenSince(null));
        draft.put(
                new Item.Review(definition.server(), definition.tool(), definition.json(), definition.digest(), state));
    }

    private static Item.Definition fetched(Draft draft, String server, String tool) {
        Item.Definition definition = draft.definition(server, tool);
        if (definition == null) {
            throw NOT_FOUND.because(Hints.unlisted(draft, server, tool));
        }
        return definition;
    }

    private static String unusable(Item.Definition definition) {
        return definition.key().label() + " cannot be approved. " + definition.problem();
    }
}
