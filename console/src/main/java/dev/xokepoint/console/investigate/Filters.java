package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.explain.Problems;
import dev.xokepoint.catalog.explain.Query;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// The filters in the URL of a list, and the links that change them. The operation says which are wrong.
public record Filters(String path, Map<String, String> values) {
    public static final List<String> VERDICTS = Query.words(Verdict.values());
    public static final List<String> REASONS = Query.words(Reason.values());

    private static final String AFTER = "after";

    /// Others chose these names, and may have put spaces around them.
    private static final Set<String> EXACT = Set.of("subject", "tool", "resource");

    static Filters of(String path, Form query) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String name : query.fields().keySet()) {
            if (!query.text(name).isEmpty() && !name.equals("made")) {
                values.put(name, EXACT.contains(name) ? query.exact(name) : query.text(name));
            }
        }
        return new Filters(path, values);
    }

    /// As the admin API takes them. A span such as `1h` stays one in the URL, so that a live list moves with it.
    Map<String, String> at(Instant now) {
        Map<String, String> parameters = new LinkedHashMap<>(values);
        String since = get("since");
        if (since.matches("[0-9]{1,4}[dhms]")) {
            parameters.put(
                    "since",
                    now.minus(Duration.parse((since.endsWith("d") ? "P" : "PT") + since))
                            .toString());
        }
        return parameters;
    }

    public String get(String name) {
        return values.getOrDefault(name, "");
    }

    /// Those that narrow the list.
    public List<String> names() {
        return values.keySet().stream()
                .filter(name -> !name.equals(AFTER) && !name.equals("limit"))
                .toList();
    }

    public boolean isOlderPage() {
        return values.containsKey(AFTER);
    }

    /// From the first page. An empty value drops the filter.
    public Filters with(String name, String value) {
        Map<String, String> changed = new LinkedHashMap<>(values);
        changed.remove(AFTER);
        changed.compute(name, (_, _) -> value.isEmpty() ? null : value);
        return new Filters(path, changed);
    }

    /// Another list, with the filters that both have.
    public Filters on(String otherPath) {
        Map<String, String> shared = new LinkedHashMap<>(values);
        shared.keySet().retainAll(Set.of("agent", "server", "verdict", "since"));
        return otherPath.equals(path) ? with(AFTER, "") : new Filters(otherPath, shared);
    }

    public String url() {
        return Links.of(
                path,
                values.entrySet().stream()
                        .flatMap(each -> Stream.of(each.getKey(), each.getValue()))
                        .toArray(String[]::new));
    }

    /// The records of one problem. No filter picks an outcome, or the names that were counted together as `…`.
    public Filters recordsOf(Problems.Problem problem) {
        return on("/records")
                .with("verdict", problem.verdict().toLowerCase(Locale.ROOT))
                .with("reason", REASONS.contains(problem.cause()) ? problem.cause() : "")
                .with("agent", problem.agent())
                .with("server", named(problem.server()))
                .with("tool", named(problem.tool()));
    }

    public static String named(String name) {
        return name.equals("…") ? "" : name;
    }
}
