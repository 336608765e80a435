package dev.xokepoint.catalog.change;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import java.util.List;

/// One line of a plan.
public record Step(String action, String kind, String name, String detail, boolean widens) {
    /// What follows from discovery is shown by a review instead.
    public static List<Step> of(List<Edit> edits) {
        return edits.stream()
                .filter(edit -> edit.key().kind().configured()
                        || edit.key().kind() == Kind.SECRET
                        || edit.key().kind() == Kind.SUSPENSION)
                .map(Step::of)
                .toList();
    }

    private static Step of(Edit edit) {
        Item before = edit.before();
        Item after = edit.after();
        String detail = after == null
                ? ""
                : Traits.between(before, after).stream()
                        .map(trait ->
                                trait.name() + ": " + (before == null ? "" : trait.before() + " -> ") + trait.after())
                        .collect(joining("; "));
        String action = before == null ? "add" : after == null ? "remove" : "change";
        return new Step(action, edit.key().kind().word(), edit.key().label(), detail, Widening.of(edit));
    }
}
