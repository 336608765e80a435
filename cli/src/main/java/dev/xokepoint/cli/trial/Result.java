package dev.xokepoint.cli.trial;

import dev.xokepoint.catalog.cases.Case;
import dev.xokepoint.catalog.explain.Explanation;
import dev.xokepoint.cli.client.PathView;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.evaluate.Judgement;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/// How a case went.
///
/// @param judgement null if its claims make no token
/// @param problems what is wrong with the case itself, which fails it whatever the verdict
record Result(Case test, @Nullable Judgement judgement, List<String> problems) {
    boolean passed() {
        return problems.isEmpty()
                && judgement != null
                && test.expected().equals(new Case.Expected(judgement.verdict(), judgement.reason()));
    }

    /// For a case that failed.
    String cause() {
        return judgement == null || !problems.isEmpty()
                ? problems.getFirst()
                : "Expected " + words(test.expected().verdict(), test.expected().reason()) + ", but got "
                        + words(judgement.verdict(), judgement.reason()) + ".";
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(passed() ? "ok    " + test.name() : "FAIL  " + test.name() + " (line " + test.line() + ")");
        details().forEach(detail -> lines.add("      " + detail));
        return lines;
    }

    List<String> details() {
        List<String> lines = new ArrayList<>();
        test.notes().forEach(note -> lines.add("Note: " + note));
        if (!passed()) {
            lines.addAll(problems.isEmpty() ? List.of(cause()) : problems);
            if (judgement != null) {
                lines.addAll(judgement.path().isEmpty() ? List.of(judgement.detail()) : PathView.of(json()));
            }
        }
        return lines;
    }

    /// The judgement is spelled as a record is. Its timings are left out, so that two runs compare.
    ObjectNode json() {
        var mapper = Json.TRUSTED.mapper();
        ObjectNode json = mapper.createObjectNode()
                .put("name", test.name())
                .put("line", test.line())
                .put("passed", passed());
        put(
                json.putObject("expected"),
                test.expected().verdict(),
                test.expected().reason());
        problems.forEach(json.putArray("problems")::add);
        test.notes().forEach(json.putArray("notes")::add);
        if (judgement != null) {
            put(json, judgement.verdict(), judgement.reason());
            json.put("detail", judgement.detail());
            var path = json.putArray("path");
            judgement
                    .path()
                    .forEach(step -> path.add(mapper.<ObjectNode>valueToTree(Explanation.Step.of(step))
                            .without("micros")));
            json.set(
                    "resources",
                    mapper.valueToTree(judgement.resources().stream()
                            .map(Explanation.Resource::of)
                            .toList()));
        }
        return json;
    }

    private static void put(ObjectNode json, Verdict verdict, Reason reason) {
        json.put("verdict", Explanation.verdict(verdict));
        if (reason != Reason.REASON_UNSPECIFIED) {
            json.put("reason", Words.of(reason));
        }
    }

    private static String words(Verdict verdict, Reason reason) {
        return Explanation.verdict(verdict) + (reason == Reason.REASON_UNSPECIFIED ? "" : " " + Words.of(reason));
    }
}
