package dev.xokepoint.catalog.cases;

import static dev.xokepoint.catalog.refusal.Hints.quote;

import dev.xokepoint.catalog.config.Field;
import dev.xokepoint.catalog.explain.Explanation;
import dev.xokepoint.kit.Typos;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/// Reads a case's `expect` and `reason`.
final class Expectations {
    private static final Map<String, Verdict> VERDICTS = byWord(
            EnumSet.complementOf(EnumSet.of(Verdict.VERDICT_UNSPECIFIED, Verdict.UNRECOGNIZED)), Explanation::verdict);
    private static final Map<String, Reason> REASONS =
            byWord(EnumSet.complementOf(EnumSet.of(Reason.REASON_UNSPECIFIED, Reason.UNRECOGNIZED)), Words::of);

    private Expectations() {}

    /// A refusal needs its reason: nearly any slip in a case gets the call denied for another one.
    static Case.Expected read(Field entry) {
        Verdict verdict = oneOf(entry.get("expect"), "verdict", VERDICTS).orElse(Verdict.VERDICT_UNSPECIFIED);
        Field reason = entry.get("reason");
        if (!reason.isPresent()) {
            if (verdict != Verdict.VERDICT_ALLOW && verdict != Verdict.VERDICT_UNSPECIFIED) {
                entry.get("expect")
                        .mistake(Explanation.verdict(verdict) + " needs a \"reason\", such as "
                                + (verdict == Verdict.VERDICT_BLOCK ? "fact_unavailable" : "no_grant")
                                + ", or the case could pass by accident.");
            }
            return new Case.Expected(verdict, Reason.REASON_UNSPECIFIED);
        }
        if (verdict == Verdict.VERDICT_ALLOW) {
            reason.mistake("ALLOW has no reason.");
        }
        return new Case.Expected(verdict, oneOf(reason, "reason", REASONS).orElse(Reason.REASON_UNSPECIFIED));
    }

    private static <T> Optional<T> oneOf(Field field, String what, Map<String, T> choices) {
        Optional<String> word = field.text();
        word.filter(text -> !choices.containsKey(text)).ifPresent(text -> {
            String hint = Typos.nearest(text, choices.keySet());
            field.mistake("There is no " + what + " " + quote(text) + "."
                    + (hint.isEmpty() ? " There are " + String.join(", ", choices.keySet()) + "." : hint));
        });
        return word.flatMap(text -> Optional.ofNullable(choices.get(text)));
    }

    private static <T> Map<String, T> byWord(Set<T> values, Function<T, String> word) {
        Map<String, T> byWord = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.forEach(value -> byWord.put(word.apply(value), value));
        return byWord;
    }
}
