package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.explain.Explainer;
import dev.xokepoint.catalog.explain.Explanation;
import dev.xokepoint.catalog.explain.Remedy;
import dev.xokepoint.catalog.explain.TraceUrl;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.console.web.Words;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/// A call's record, with what can be done about it now.
public record CallView(Explainer.Explained explained, List<Mend> mends, List<Party> parties, String traceUrl) {
    private static final int MAX_RESOURCES = 50;
    private static final int MAX_POLICY_CHARACTERS = 20_000;

    static CallView of(Explainer.Explained explained, Items items, Instant now, TraceUrl traces) {
        return new CallView(
                explained,
                explained.remedies().stream()
                        .filter(Remedy.Command.class::isInstance)
                        .map(remedy -> Mend.of((Remedy.Command) remedy, items, now))
                        .toList(),
                Party.of(explained.record(), items),
                traces.of(explained.record().traceId()));
    }

    public Explanation call() {
        return explained.record();
    }

    public String tone() {
        return switch (call().verdict()) {
            case "ALLOW" -> "good";
            case "WOULD_DENY" -> "warn";
            case "DENY" -> "bad";
            default -> "blocked";
        };
    }

    public String sentence() {
        String cause =
                call().detail().isEmpty() ? Words.spaced(Objects.toString(call().reason(), "")) : call().detail();
        String sentence = switch (call().verdict()) {
            case "ALLOW" -> "Allowed. Every step passed";
            case "WOULD_DENY" -> "Let through, but enforcing would deny it. " + cause;
            case "DENY" -> "Denied. " + cause;
            default -> "Blocked, since it could not be decided. " + cause;
        };
        return sentence.endsWith(".") ? sentence : sentence + ".";
    }

    /// Whether the tool ran is the first thing that anyone asks.
    public String ending() {
        return switch (call().outcome()) {
            case "succeeded" -> "The tool ran.";
            case "tool_error" -> "The tool answered with an error.";
            case "server_failed" -> "The server failed, and the tool may have run.";
            case "timed_out" -> "The call timed out, and the tool may have run.";
            case "cancelled" -> "The call was cancelled, and the tool may have run.";
            case "unknown" -> "No outcome has been reported, so the tool may have run, or be running.";
            default -> "The tool did not run.";
        };
    }

    public List<Stage> stages() {
        return Stage.of(call());
    }

    public String deciding() {
        return Lapse.of(Stage.deciding(call()));
    }

    /// Those that are not granted come first.
    public List<Explanation.Resource> resources() {
        return call().resources().stream()
                .sorted(Comparator.comparing(Explanation.Resource::granted))
                .limit(MAX_RESOURCES)
                .toList();
    }

    /// If not, a resource that is not marked as granted may be all the same.
    public boolean judgedResources() {
        return call().path().stream()
                .anyMatch(step -> step.step().equals("resources")
                        && List.of("passed", "failed").contains(step.result()));
    }

    public String configuration() {
        Explainer.Policy policy = explained.policy();
        return policy == null
                ? ""
                : dev.xokepoint.kit.Words.clip(policy.configuration().strip(), MAX_POLICY_CHARACTERS);
    }
}
