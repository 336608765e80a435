package dev.xokepoint.catalog.rehearse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.xokepoint.catalog.explain.Explanation;
import dev.xokepoint.catalog.explain.Records;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.proto.simulation.v1.Replayed;
import dev.xokepoint.records.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a draft would have done to the recorded calls.
///
/// @param skipped calls that no policy could have judged otherwise, such as those with an invalid token
/// @param groups the changed and the unknown calls, by their effect, the most frequent first
/// @param calls the newest of them
public record Report(
        long same,
        long changed,
        long unknown,
        long skipped,
        List<Group> groups,
        List<Call> calls,
        List<String> warnings) {
    private static final int MAX_GROUPS = 1000;

    /// `draftVerdict` is `UNKNOWN` if the record does not tell.
    public record Effect(
            String agent,
            String server,
            String tool,
            String verdict,
            String draftVerdict,
            @Nullable String draftReason) {}

    /// `example` is the newest such call.
    public record Group(long calls, Call example) {}

    /// `detail` is the cause of the draft's refusal, or what the record lacks.
    public record Call(
            String referenceCode,
            Instant time,
            String subject,
            @JsonUnwrapped Effect effect,
            String detail) {}

    static final class Builder {
        private final int listed;
        private final Map<Effect, Group> groups = new HashMap<>();
        private final List<Call> calls = new ArrayList<>();
        private long same;
        private long changed;
        private long unknown;

        Builder(int listed) {
            this.listed = listed;
        }

        void add(Decision recorded, Replayed replayed) {
            if (replayed.getVerdict() == recorded.getVerdict()) {
                same++;
                return;
            }
            boolean told = replayed.getVerdict() != Verdict.VERDICT_UNSPECIFIED;
            changed += told ? 1 : 0;
            unknown += told ? 0 : 1;
            var effect = new Effect(
                    recorded.getAgent(),
                    recorded.getServer(),
                    recorded.getTool(),
                    Explanation.verdict(recorded.getVerdict()),
                    told ? Explanation.verdict(replayed.getVerdict()) : "UNKNOWN",
                    replayed.getReason() == Reason.REASON_UNSPECIFIED ? null : Words.of(replayed.getReason()));
            var call = new Call(
                    recorded.getReferenceCode(),
                    Micros.instant(recorded.getTimeMicros()),
                    recorded.getSubject(),
                    effect,
                    replayed.getDetail());
            groups.merge(effect, new Group(1, call), (group, _) -> new Group(group.calls() + 1, group.example()));
            if (calls.size() < listed) {
                calls.add(call);
            }
        }

        Report build(Records.Read read) {
            List<String> warnings = new ArrayList<>(read.warnings());
            if (groups.size() > MAX_GROUPS) {
                warnings.add("Only the " + MAX_GROUPS + " largest of " + groups.size() + " groups are shown.");
            }
            return new Report(
                    same,
                    changed,
                    unknown,
                    read.calls() - same - changed - unknown,
                    groups.values().stream()
                            .sorted(Comparator.comparingLong(Group::calls)
                                    .thenComparing(group -> group.example().time())
                                    .reversed())
                            .limit(MAX_GROUPS)
                            .toList(),
                    calls,
                    warnings);
        }
    }
}
