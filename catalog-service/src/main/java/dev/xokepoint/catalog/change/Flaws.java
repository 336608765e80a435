package dev.xokepoint.catalog.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Collects the flaws of the item that is being checked.
final class Flaws {
    private final List<Rules.Flaw> found = new ArrayList<>();

    void note(Optional<String> fault, Object... path) {
        fault.ifPresent(message -> found.add(new Rules.Flaw(List.of(path), message)));
    }

    List<Rules.Flaw> take() {
        List<Rules.Flaw> taken = List.copyOf(found);
        found.clear();
        return taken;
    }
}
