package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.rehearse.Report;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
/// What a replay means for an agent that is about to enforce.
///
/// @param stopped calls that ran, and would be refused
/// @param shown the groups that matter most: those calls first

public record Replayed(String agent, Report report, long stopped, List<Report.Group> shown) {
    private static final Set<String> RAN = Set.of("ALLOW", "WOULD_DENY");
    private static final Set<String> REFUSED = Set.of("DENY", "BLOCK");

    static Replayed of(String agent, Report report, int most) {
        return new Replayed(
                agent,
                report,
                report.groups().stream()
                        .filter(Replayed::stops)
                        .mapToLong(Report.Group::calls)
                        .sum(),
                report.groups().stream()
                        .sorted(Comparator.comparing(group -> !stops(group)))
                        .limit(most)
                        .toList());
    }

    private static boolean stops(Report.Group group) {
        Report.Effect effect = group.example().effect();
        return RAN.contains(effect.verdict()) && REFUSED.contains(effect.draftVerdict());
    }

    public long judged() {
        return report.same() + report.changed() + report.unknown();
    }

    /// Nothing was found, and nothing was left unseen.
    public boolean isClear() {
        return judged() > 0
                && stopped == 0
                && report.unknown() == 0
                && report.warnings().isEmpty();
    }
}
