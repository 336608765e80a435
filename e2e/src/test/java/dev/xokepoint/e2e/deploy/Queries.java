package dev.xokepoint.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Checks the queries of the dashboard and the alerts against what services really expose.
final class Queries {
    private static final Pattern SAMPLE = Pattern.compile("(?m)^(\\w+)(\\{.*})? ");
    private static final Pattern SELECTOR = Pattern.compile("(\\w+)\\{([^}]*)}");
    private static final Pattern MATCHER = Pattern.compile("(\\w+)(?:=~|!=|=)\"([^\"]*)\"");
    private static final Pattern GROUPING = Pattern.compile("(?:by|on) \\(([^)]*)\\)");
    private static final Pattern SHOWN = Pattern.compile("\\{\\{ ?(?:\\$labels\\.)?(\\w+) ?}}");
    private static final Set<String> OF_THE_SCRAPE = Set.of("job", "component", "instance");

    private final Map<String, Set<String>> labelsByMetric = new HashMap<>(Map.of("up", Set.of()));
    private final Set<String> values = new HashSet<>(Set.of(""));

    /// @param exposed what every service's `/metrics` gave
    Queries(String exposed) {
        for (MatchResult sample : SAMPLE.matcher(exposed).results().toList()) {
            Set<String> labels = labelsByMetric.computeIfAbsent(sample.group(1), _ -> new HashSet<>());
            MATCHER.matcher(sample.group()).results().forEach(label -> {
                labels.add(label.group(1));
                values.add(label.group(2));
            });
        }
        // No call of the test ends in most of these.
        Stream.<Enum<?>[]>of(Outcome.Kind.values(), Verdict.values(), Reason.values())
                .flatMap(Stream::of)
                .forEach(value -> values.add(Words.of(value)));
    }

    void checkAll() throws IOException {
        JsonNode alerts = Tools.yaml(Files.readString(Chart.FOLDER.resolve("files/alerts.yaml")))
                .getFirst();
        JsonNode dashboard = Json.TRUSTED.mapper().readTree(Chart.FOLDER.resolve("files/dashboard.json"));
        for (JsonNode file : List.of(alerts, dashboard)) {
            assertThat(file.findParents("expr")).isNotEmpty().allSatisfy(this::check);
        }
    }

    private void check(JsonNode holder) {
        String query = holder.get("expr").asString();
        var available = new HashSet<>(OF_THE_SCRAPE);
        for (MatchResult selector : SELECTOR.matcher(query).results().toList()) {
            assertThat(labelsByMetric.keySet()).contains(selector.group(1));
            Set<String> labels = labelsByMetric.get(selector.group(1));
            available.addAll(labels);
            MATCHER.matcher(selector.group(2))
                    .results()
                    .filter(matcher -> !OF_THE_SCRAPE.contains(matcher.group(1)))
                    .forEach(matcher -> {
                        assertThat(labels).contains(matcher.group(1));
                        assertThat(values).containsAll(Splitter.on('|').split(matcher.group(2)));
                    });
        }
        var used = new ArrayList<String>();
        GROUPING.matcher(query)
                .results()
                .forEach(by -> used.addAll(Splitter.on(", ").splitToList(by.group(1))));
        SHOWN.matcher(holder.toString()).results().forEach(shown -> used.add(shown.group(1)));
        assertThat(available).containsAll(used);
        assertThat(SELECTOR.matcher(GROUPING.matcher(query).replaceAll("")).replaceAll(""))
                .as("no metric without a selector, which would go unchecked")
                .doesNotContainPattern("\\b(?!histogram_quantile|group_left|__rate_interval)\\w+_\\w+");
    }
}
