package dev.xokepoint.console.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.json.Json;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DiffTest {
    private static List<String> side(List<Diff.Row> rows, Function<Diff.Row, @Nullable Line> side) {
        return rows.stream()
                .flatMap(row -> Stream.ofNullable(side.apply(row)))
                .map(line -> line.indent()
                        + line.pieces().stream().map(Line.Piece::text).collect(joining()))
                .toList();
    }

    private static List<String> text(Random random) {
        List<String> words = List.of(" ", "  ", "a", "bc", ",", "\u200b", "\r", "\uD83D\uDE00");
        return Stream.generate(() -> random.ints(random.nextInt(5), 0, words.size())
                        .mapToObj(words::get)
                        .collect(joining()))
                .limit(random.nextInt(8))
                .toList();
    }

    @Test
    void eachSideIsWholeAndOnlyEqualLinesAreUnchanged() {
        var random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            List<String> before = text(random);
            List<String> after = text(random);

            List<Diff.Row> rows = Diff.of(before, after);

            assertThat(side(rows, Diff.Row::before)).isEqualTo(before);
            assertThat(side(rows, Diff.Row::after)).isEqualTo(after);
            assertThat(rows).allMatch(row -> row.changed() || Objects.equals(row.before(), row.after()));
        }
    }

    @Test
    void hugeTextsThatDifferThroughoutAreShownWholeWithoutBeingMatched() {
        List<String> before = IntStream.rangeClosed(0, 20_000)
                .mapToObj(i -> i % 2 == 0 ? "old " + i : "same " + i)
                .toList();
        List<String> after =
                before.stream().map(line -> line.replace("old", "new")).toList();

        List<Diff.Row> rows = Diff.of(before, after);

        assertThat(rows).allMatch(Diff.Row::changed);
        assertThat(side(rows, Diff.Row::after)).isEqualTo(after);
    }

    @Test
    void inAnOutlineNoTextPassesForAKey() {
        JsonNode definition = Json.TRUSTED.mapper().readTree("""
                {"a\\nb": [{"c": {}}, 1], "enum": ["1", 1, null], "description": "Reads.\\ntype: \\"safe\\""}""");

        assertThat(Outline.of(definition))
                .containsExactly(
                        "description:",
                        "  │ Reads.",
                        "  │ type: \"safe\"",
                        "\"a\\nb\":",
                        "  -",
                        "    c: {}",
                        "  - 1",
                        "enum: [\"1\", 1, null]");
    }
}
