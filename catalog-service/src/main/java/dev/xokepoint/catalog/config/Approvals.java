package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.Review.State;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.review.Findings;
import dev.xokepoint.catalog.review.Oddities;
import dev.xokepoint.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What it takes to make a draft's approvals exactly those of a lock.
///
/// @param conflicts the rejections that the lock would undo
record Approvals(List<Step> steps, List<String> warnings, List<String> conflicts) {
    static final Approvals UNCHANGED = new Approvals(List.of(), List.of(), List.of());

    /// The draft has the file's servers, each at its URL in the lock. Nothing is judged as drift yet.
    static Approvals of(Items lock, Draft draft) {
        var approvals = new Approvals(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Item item : lock.all(Kind.LISTING)) {
            var listing = (Item.Listing) item;
            if (draft.server(listing.server()) == null) {
                approvals.warnings.add("Server " + listing.server() + " is in the lock, but not in the configuration.");
            } else {
                approve(lock, listing, draft);
            }
        }
        draft.all(Kind.REVIEW).stream()
                .filter(review -> isApproved(review) && lock.get(review.key()) == null)
                .forEach(review -> draft.remove(review.key()));
        draft.edits().stream()
                .filter(edit -> edit.key().kind() == Kind.REVIEW)
                .forEach(edit -> approvals.describe(edit, draft));
        return approvals;
    }

    private static void approve(Items lock, Item.Listing listing, Draft draft) {
        String server = listing.server();
        Item.Listing known = draft.listing(server);
        if (known == null || known.transport() != listing.transport()) {
            // The lock stands in for a discovery until one succeeds.
            Findings.forget(draft, server);
            draft.put(listing);
            lock.ownedBy(Kind.DEFINITION, server).forEach(draft::put);
        }
        for (Item item : lock.ownedBy(Kind.REVIEW, server)) {
            var locked = (Item.Review) item;
            Item.Review held = draft.review(server, locked.tool());
            if (held == null || !isApproved(held) || !held.digest().equals(locked.digest())) {
                draft.put(locked);
            }
        }
    }

    private void describe(Edit edit, Draft draft) {
        String name = edit.key().label();
        if (edit.after() instanceof Item.Review review) {
            String action = edit.before() == null ? "add" : "change";
            steps.add(new Step(action, Kind.REVIEW.word(), name, "approved: " + review.digest(), true));
            Oddities.of(Json.TRUSTED.mapper().readTree(review.json()))
                    .forEach(oddity -> warnings.add("Tool " + name + ": " + oddity));
            if (edit.before() instanceof Item.Review was && was.state() == State.REJECTED) {
                conflicts.add(name + " was rejected in a review");
            }
        } else if (isApproved(edit.before()) && draft.server(edit.key().owner()) != null) {
            steps.add(new Step("remove", Kind.REVIEW.word(), name, "not in the lock", false));
        }
    }

    /// Quarantines what the lock approves and its server did not offer when last asked. Returns a warning for each.
    static List<String> judge(Items lock, Draft draft) {
        List<String> warnings = new ArrayList<>();
        for (Item server : lock.all(Kind.SERVER)) {
            Findings.quarantine(draft, server.key().owner());
        }
        for (Item locked : lock.all(Kind.REVIEW)) {
            String server = locked.key().owner();
            if (draft.server(server) != null && !isApproved(draft.get(locked.key()))) {
                warnings.add(locked.key().label() + ", as last fetched, is not what the lock holds, which keeps it out"
                        + " of service. See: xokepoint review " + server);
            }
        }
        return warnings;
    }

    private static boolean isApproved(@Nullable Item item) {
        return item instanceof Item.Review review && review.state() == State.APPROVED;
    }
}
