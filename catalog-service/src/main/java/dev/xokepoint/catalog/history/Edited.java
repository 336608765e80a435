package dev.xokepoint.catalog.history;

import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.change.Traits;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.kit.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A step with the settings that it changed. It has only what [Traits] tells of an item, which is never a credential.
///
/// @param definitionBefore of a review: the JSON that was decided on
public record Edited(
        Step step,
        List<Traits.Difference> settings,
        @Nullable String definitionBefore,
        @Nullable String definitionAfter) {
    /// The edits must be of kinds that have steps.
    static List<Edited> of(List<Edit> unordered) {
        List<Edit> edits = unordered.stream()
                .sorted(Comparator.comparing((Edit edit) -> edit.key().kind() == Kind.REVIEW)
                        .thenComparing(Edit::key))
                .toList();
        List<Step> steps = Log.steps(edits);
        return IntStream.range(0, edits.size())
                .mapToObj(i -> of(steps.get(i), edits.get(i)))
                .toList();
    }

    private static Edited of(Step step, Edit edit) {
        return new Edited(
                step, settings(edit.before(), edit.after()), definition(edit.before()), definition(edit.after()));
    }

    private static List<Traits.Difference> settings(@Nullable Item before, @Nullable Item after) {
        if (before instanceof Item.Review || after instanceof Item.Review) {
            return List.of(new Traits.Difference("state", state(before), state(after)));
        }
        if (after != null) {
            return Traits.between(before, after);
        }
        return Traits.between(null, Objects.requireNonNull(before)).stream()
                .map(setting -> new Traits.Difference(setting.name(), /* before= */ setting.after(), ""))
                .toList();
    }

    private static String state(@Nullable Item item) {
        return item instanceof Item.Review review ? Words.of(review.state()) : "";
    }

    private static @Nullable String definition(@Nullable Item item) {
        return item instanceof Item.Review review ? review.json() : null;
    }
}
