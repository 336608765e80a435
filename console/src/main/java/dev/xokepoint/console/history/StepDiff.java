package dev.xokepoint.console.history;

import com.google.common.base.Splitter;
import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.change.Traits;
import dev.xokepoint.catalog.history.Edited;
import dev.xokepoint.console.diff.Diff;
import dev.xokepoint.console.diff.Outline;
import dev.xokepoint.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A step with its item before and after.
///
/// @param leftOut how many changed lines are not among the rows
public record StepDiff(Step step, List<Diff.Row> rows, long leftOut) {
    private static final int MAX_ROWS = 100;
    /// A longer setting is a list, such as a group's members, and gets a line for each entry.
    private static final int MAX_LINE = 400;

    static StepDiff of(Edited edited) {
        String action = edited.step().action();
        List<Diff.Row> rows = Diff.of(
                action.equals("add") ? List.of() : lines(edited, Traits.Difference::before, edited.definitionBefore()),
                action.equals("remove")
                        ? List.of()
                        : lines(edited, Traits.Difference::after, edited.definitionAfter()));
        if (rows.size() <= MAX_ROWS) {
            return new StepDiff(edited.step(), rows, 0);
        }
        List<Diff.Row> changed = rows.stream().filter(Diff.Row::changed).toList();
        return new StepDiff(
                edited.step(), changed.stream().limit(MAX_ROWS).toList(), Math.max(0, changed.size() - MAX_ROWS));
    }

    private static List<String> lines(
            Edited edited, Function<Traits.Difference, String> side, @Nullable String definition) {
        List<String> lines = new ArrayList<>();
        for (Traits.Difference setting : edited.settings()) {
            String line = setting.name() + ": " + side.apply(setting);
            lines.addAll(
                    line.length() <= MAX_LINE
                            ? List.of(line)
                            : Splitter.onPattern("(?<=, )").splitToList(line));
        }
        if (definition != null) {
            lines.addAll(Outline.of(Json.TRUSTED.mapper().readTree(definition)));
        }
        return lines;
    }
}
