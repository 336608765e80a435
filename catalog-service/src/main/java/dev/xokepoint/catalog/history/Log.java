package dev.xokepoint.catalog.history;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.History;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Shows who changed what. It gives steps and never items, so that no secret leaves, not even sealed.
public record Log(Live live) {
    /// `next` is the `before` of the following page, if there is one.
    public record Page(
            List<History.Entry> changes, @Nullable Long next) {}

    public record Detail(long change, Instant time, String who, String means, boolean inForce, List<Step> steps) {}

    public Page page(long before, int limit) {
        List<History.Entry> entries = live.history(history -> history.before(before, limit + 1));
        return entries.size() <= limit
                ? new Page(entries, null)
                : new Page(entries.subList(0, limit), entries.get(limit - 1).change());
    }

    public Detail show(long change) {
        return live.history(history -> {
            History.Entry entry = entry(history, change);
            List<Step> steps = steps(history.edits(change - 1, change));
            return new Detail(change, entry.time(), entry.who(), entry.means(), entry.inForce(), steps);
        });
    }

    /// How many steps of each kind a change has.
    public static SortedMap<String, Integer> stepsByKind(History.Entry entry) {
        SortedMap<String, Integer> counts = new TreeMap<>(entry.touched());
        counts.keySet().removeIf(word -> Kind.of(word) != Kind.REVIEW && Step.UNSHOWN.contains(Kind.of(word)));
        return counts;
    }

    /// A part of a change of any size. `kinds` are among those of [#stepsByKind].
    public List<Edited> excerpt(long change, List<String> kinds, int skip, int limit) {
        return kinds.isEmpty()
                ? List.of()
                : Edited.of(live.history(history -> history.edits(change, kinds, skip, limit)));
    }

    /// A plan's steps, and then the reviews.
    public static List<Step> steps(List<Edit> unordered) {
        List<Edit> edits =
                unordered.stream().sorted(Comparator.comparing(Edit::key)).toList();
        List<Step> steps = new ArrayList<>(Step.of(edits));
        edits.stream().filter(edit -> edit.key().kind() == Kind.REVIEW).forEach(edit -> steps.add(review(edit)));
        return steps;
    }

    private static Step review(Edit edit) {
        String kind = Kind.REVIEW.word();
        return edit.after() instanceof Item.Review review
                ? new Step(
                        edit.before() == null ? "add" : "change",
                        kind,
                        edit.key().label(),
                        Words.of(review.state()) + "; digest: " + review.digest(),
                        review.state() == Item.Review.State.APPROVED)
                : new Step("remove", kind, edit.key().label(), "", false);
    }

    public static History.Entry entry(History history, long change) {
        return history.before(change + 1, 1).stream()
                .filter(entry -> entry.change() == change)
                .findAny()
                .orElseThrow(() -> NOT_FOUND.because("The history has no change " + change + "."));
    }
}
