package dev.xokepoint.catalog.change;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/// One line of a plan.
public record Step(String action, String kind, String name, String detail, boolean widens) {
    /// What follows from discovery is shown by a review instead.
    public static final Set<Kind> UNSHOWN = Set.of(Kind.INSTALLATION, Kind.LISTING, Kind.DEFINITION, Kind.REVIEW);

    public static List<Step> of(List<Edit> edits) {
        Set<String> removedServers = edits.stream()
                .filter(edit -> edit.key().kind() == Kind.SERVER && edit.after() == null)
                .map(edit -> edit.key().owner())
                .collect(Collectors.toSet());
        return edits.stream()
                .filter(edit -> !UNSHOWN.contains(edit.key().kind()))
                .map(edit -> of(edit, removedServers))
                .toList();
    }

    private static Step of(Edit edit, Set<String> removedServers) {
        Item before = edit.before();
        Item after = edit.after();
        String detail = after == null
                ? ""
                : Traits.between(before, after).stream()
                        .map(trait ->
                                trait.name() + ": " + (before == null ? "" : trait.before() + " -> ") + trait.after())
                        .collect(joining("; "));
        String action = before == null ? "add" : after == null ? "remove" : "change";
        // A tool's limits that go with its server leave nothing to call.
        boolean gone = before instanceof Item.Tool tool && removedServers.contains(tool.server());
        return new Step(action, edit.key().kind().word(), edit.key().label(), detail, !gone && Widening.of(edit));
    }
}
