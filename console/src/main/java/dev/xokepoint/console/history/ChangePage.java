package dev.xokepoint.console.history;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.catalog.history.Log;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.History;
import dev.xokepoint.console.paging.Pager;
import dev.xokepoint.console.web.Words;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/// A change with a page of its steps.
///
/// @param counts of its steps, by kind
/// @param kind of the steps that are shown, or "" for all
public record ChangePage(
        History.Entry entry, SortedMap<String, Integer> counts, String kind, List<StepDiff> steps, Pager pager) {
    public static int sum(Map<String, Integer> counts) {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }

    /// Such as "1 agent, 3 grants".
    public static String summary(History.Entry entry) {
        SortedMap<String, Integer> counts = Log.stepsByKind(entry);
        if (counts.isEmpty()) {
            return entry.touched().containsKey(Kind.DEFINITION.word())
                            || entry.touched().containsKey(Kind.LISTING.word())
                    ? "What a server offers"
                    : "The catalog's own set-up";
        }
        return counts.entrySet().stream()
                .map(count -> Words.count(count.getValue(), Words.spaced(count.getKey())))
                .collect(joining(", "));
    }
}
