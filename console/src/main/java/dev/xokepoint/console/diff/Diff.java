package dev.xokepoint.console.diff;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Two texts side by side, each of them whole, with the words that differ marked.
public final class Diff {
    /// Comparisons for one diff. Once they are spent, all between the first and the last difference counts as changed.
    private static final long EFFORT = 2_000_000;
    /// A longer line is not split into words.
    private static final int MAX_LINE = 50_000;

    private static final Pattern WORD = Pattern.compile("(?sU)\\w+|\\s+|.");

    public record Row(@Nullable Line before, @Nullable Line after, boolean changed) {}

    /// A stretch of each side. They are equal unless `changed`.
    private record Span(List<String> before, List<String> after, boolean changed) {}

    private static final class SpentException extends RuntimeException {}

    private long effortLeft = EFFORT;

    private Diff() {}

    public static List<Row> of(List<String> before, List<String> after) {
        var diff = new Diff();
        List<Row> rows = new ArrayList<>();
        for (Span span : diff.spans(before, after)) {
            int were = span.before().size();
            int are = span.after().size();
            for (int i = 0; i < Math.max(were, are); i++) {
                rows.add(
                        span.changed() && i < were && i < are
                                ? diff.byWords(
                                        span.before().get(i), span.after().get(i))
                                : new Row(
                                        i < were ? Line.of(span.before().get(i)) : null,
                                        i < are ? Line.of(span.after().get(i)) : null,
                                        span.changed()));
            }
        }
        return rows;
    }

    private Row byWords(String before, String after) {
        if (before.length() + after.length() > MAX_LINE) {
            return new Row(Line.of(before), Line.of(after), true);
        }
        List<Span> spans = spans(words(before), words(after));
        return new Row(line(before, spans, Span::before), line(after, spans, Span::after), true);
    }

    private static List<String> words(String line) {
        return WORD.matcher(line.substring(Line.indentOf(line).length()))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static Line line(String text, List<Span> spans, Function<Span, List<String>> side) {
        return new Line(
                Line.indentOf(text),
                spans.stream()
                        .map(span -> new Line.Piece(String.join("", side.apply(span)), span.changed()))
                        .filter(piece -> !piece.text().isEmpty())
                        .toList());
    }

    private List<Span> spans(List<String> before, List<String> after) {
        int shorter = Math.min(before.size(), after.size());
        int head = common(before, after, shorter);
        int tail = common(before.reversed(), after.reversed(), shorter - head);
        List<Span> spans = new ArrayList<>(List.of(same(before.subList(0, head))));
        spans.addAll(middle(before.subList(head, before.size() - tail), after.subList(head, after.size() - tail)));
        spans.add(same(before.subList(before.size() - tail, before.size())));
        return spans;
    }

    private static int common(List<String> one, List<String> other, int most) {
        return (int) IntStream.range(0, most)
                .takeWhile(i -> one.get(i).equals(other.get(i)))
                .count();
    }

    private List<Span> middle(List<String> before, List<String> after) {
        List<Span> spans = new ArrayList<>();
        int at = 0;
        try {
            for (AbstractDelta<String> delta :
                    DiffUtils.diff(before, after, new Meter()).getDeltas()) {
                spans.add(same(before.subList(at, delta.getSource().getPosition())));
                spans.add(
                        new Span(delta.getSource().getLines(), delta.getTarget().getLines(), true));
                at = delta.getSource().getPosition() + delta.getSource().size();
            }
        } catch (SpentException e) {
            return List.of(new Span(before, after, true));
        }
        spans.add(same(before.subList(at, before.size())));
        return spans;
    }

    private static Span same(List<String> both) {
        return new Span(both, both, false);
    }

    /// Each step of Myers' algorithm costs at most the length of both sides.
    private final class Meter implements DiffAlgorithmListener {
        @Override
        public void diffStep(int step, int length) {
            effortLeft -= length;
            if (effortLeft < 0) {
                throw new SpentException();
            }
        }

        @Override
        public void diffStart() {}

        @Override
        public void diffEnd() {}
    }
}
