package dev.xokepoint.console.overview;

import dev.xokepoint.catalog.explain.Activity;
import dev.xokepoint.catalog.explain.Problems;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.review.Reviewed;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What needs a person. A long run of one kind of line is cut short, so that it hides no other kind.
///
/// @param most lines of one kind
record Inbox(int most) {
    private static final int FEW = 5;
    private static final int MANY = 500;

    static Inbox of(Form query) {
        return new Inbox(query.has("all") ? MANY : FEW);
    }

    /// What stops calls now.
    List<Line> held(Items items) {
        return items.get(Key.HOLD) instanceof Item.Hold hold
                ? List.of(Line.button(
                        "blocked",
                        "Restore",
                        "Every call is blocked. The backup of " + Words.time(hold.backedUp())
                                + " UTC was restored: revoke again what was revoked since, then confirm.",
                        "Confirm the restore",
                        hold))
                : List.of();
    }

    List<Line> waiting(Items items) {
        List<Line> quarantines = new ArrayList<>();
        List<Line> drift = new ArrayList<>();
        List<Line> reviews = new ArrayList<>();
        for (Item item : items.all(Kind.SERVER)) {
            String server = item.key().owner();
            Map<String, Long> tools = Reviewed.at(items, server).stream()
                    .collect(Collectors.groupingBy(Reviewed::status, Collectors.counting()));
            review(tools.get("quarantined"), "bad", "Quarantine", server, "out of service after a change.")
                    .ifPresent(quarantines::add);
            review(
                            tools.get("changed"),
                            "warn",
                            "Drift",
                            server,
                            "with new wording. The approved text stays in service.")
                    .ifPresent(drift::add);
            review(tools.get("pending"), "warn", "Review", server, "waiting for a first review.")
                    .ifPresent(reviews::add);
        }
        List<Line> suspensions = items.all(Kind.SUSPENSION).stream()
                .map(item -> Line.button(
                        "bad",
                        "Suspended",
                        "The " + item.key().label() + " is suspended.",
                        "Resume " + item.key().owner(),
                        item))
                .toList();
        return Stream.of(quarantines, suspensions, drift, reviews)
                .flatMap(this::cut)
                .toList();
    }

    private static Optional<Line> review(@Nullable Long tools, String tone, String label, String server, String state) {
        return Optional.ofNullable(tools)
                .map(count -> Line.link(
                        tone,
                        label,
                        server + " has " + Words.count(count, "tool") + " " + state,
                        "Review " + server,
                        Links.server(server)));
    }

    /// The latest first.
    List<Line> blocks(Problems blocks) {
        return cut(blocks.problems().stream()
                        .sorted(Comparator.comparing(Problems.Problem::last).reversed())
                        .map(block -> Line.link(
                                "blocked",
                                "Blocked",
                                Words.count(block.calls(), "call")
                                        + (block.server().isEmpty() ? "" : " to " + block.server()) + " blocked: "
                                        + Words.spaced(block.cause()) + ". The latest was at "
                                        + Words.time(block.last()) + " UTC.",
                                "See the latest",
                                Links.record(block.referenceCode())))
                        .toList())
                .toList();
    }

    /// Of the agents that are still report-only.
    List<Line> trials(Activity day, Items items) {
        List<Line> denied = new ArrayList<>();
        List<Line> ready = new ArrayList<>();
        for (Activity.Trial trial : day.reportOnly()) {
            Item.Agent agent = items.agent(trial.agent());
            if (agent == null || !agent.reportOnly() || !agent.enabled()) {
                continue;
            }
            String made = agent.name() + " made " + Words.count(trial.allow() + trial.wouldDeny(), "call")
                    + " in the last day. Enforcing would have denied ";
            String href = Links.agent(agent.name()) + "/enforce";
            if (trial.wouldDeny() == 0) {
                ready.add(Line.link("good", "Ready", made + "none.", "Enforce " + agent.name(), href));
            } else {
                denied.add(Line.link(
                        "warn",
                        "Would deny",
                        made + Words.number(trial.wouldDeny()) + ".",
                        "See what " + agent.name() + " lacks",
                        href));
            }
        }
        return Stream.of(denied, ready).flatMap(this::cut).toList();
    }

    private Stream<Line> cut(List<Line> lines) {
        if (lines.size() <= most + 1) {
            return lines.stream();
        }
        Line next = lines.get(most);
        String text = "And " + Words.number(lines.size() - most) + " more.";
        return Stream.concat(
                lines.stream().limit(most),
                Stream.of(Line.link(next.tone(), next.label(), text, "Show more", most == FEW ? "/?all=1" : "")));
    }
}
