package dev.xokepoint.audit.lookup;

import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Puts records together from their entries. Of repeated entries the first counts, so none can be rewritten.
final class Records {
    /// `index` counts a commit's decisions, then its refusals.
    record Entry(Commit.Place place, int index, Decision decision) {}

    private final Map<String, Entry> committed = new HashMap<>();
    private final Map<String, Entry> refusals = new HashMap<>();
    private final Map<String, Outcome> outcomes = new HashMap<>();

    /// `commits` are in order, and may hold other codes too.
    Records(Set<String> codes, List<Commit> commits) {
        for (Commit commit : commits) {
            for (Entry entry : entriesOf(commit)) {
                if (codes.contains(entry.decision().getReferenceCode())) {
                    (entry.index() < commit.entries().getDecisionsCount() ? committed : refusals)
                            .putIfAbsent(entry.decision().getReferenceCode(), entry);
                }
            }
            commit.entries()
                    .getOutcomesList()
                    .forEach(outcome -> outcomes.putIfAbsent(outcome.getReferenceCode(), outcome));
        }
    }

    static List<Entry> entriesOf(Commit commit) {
        int decisions = commit.entries().getDecisionsCount();
        return IntStream.range(0, decisions + commit.entries().getRefusalsCount())
                .mapToObj(i -> new Entry(
                        commit.place(),
                        i,
                        i < decisions
                                ? commit.entries().getDecisions(i)
                                : commit.entries().getRefusals(i - decisions)))
                .toList();
    }

    /// The entry that says what the agent was told. A refusal beside a committed decision means that the decision
    /// came too late to be used.
    @Nullable
    Entry told(String code) {
        Entry decision = committed.get(code);
        return decision != null && decision.decision().getVerdict() == Verdict.VERDICT_BLOCK
                ? decision
                : refusals.getOrDefault(code, decision);
    }

    Optional<Record> record(String code) {
        return Optional.ofNullable(told(code)).map(told -> {
            var unreported = Decisions.runs(told.decision().getVerdict())
                    ? Outcome.Kind.KIND_UNKNOWN
                    : Outcome.Kind.KIND_NOT_RUN;
            var record = Record.newBuilder()
                    .setDecision(told.decision())
                    .setOutcome(outcomes.getOrDefault(
                            code,
                            Outcome.newBuilder()
                                    .setReferenceCode(code)
                                    .setKind(unreported)
                                    .build()));
            Entry decision = committed.get(code);
            if (decision != null && !decision.equals(told)) {
                record.setOvertaken(decision.decision());
            }
            return record.build();
        });
    }
}
