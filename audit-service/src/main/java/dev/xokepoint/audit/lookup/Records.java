package dev.xokepoint.audit.lookup;

import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Puts records together from their entries. Of repeated entries the first counts, so none can be rewritten.
public final class Records {
    private final Map<String, Entry> committed = new HashMap<>();
    private final Map<String, Entry> refusals = new HashMap<>();
    private final Map<String, Outcome> outcomes = new HashMap<>();
    private final Set<String> codes;

    public Records(Set<String> codes) {
        this.codes = codes;
    }

    /// Commits come in order. Only what they hold under the codes is kept.
    public void add(Commit commit) {
        for (Entry entry : Entry.allOf(commit)) {
            if (codes.contains(entry.code())) {
                (entry instanceof Entry.Call call && call.reported() ? refusals : committed)
                        .putIfAbsent(entry.code(), entry);
            }
        }
        for (Outcome outcome : commit.entries().getOutcomesList()) {
            if (codes.contains(outcome.getReferenceCode())) {
                outcomes.putIfAbsent(outcome.getReferenceCode(), outcome);
            }
        }
    }

    /// The entry that says what the agent was told. A refusal beside a committed decision means that the decision
    /// came too late to be used.
    @Nullable
    Entry told(String code) {
        Entry first = committed.get(code);
        return first == null
                        || (first instanceof Entry.Call call && call.decision().getVerdict() != Verdict.VERDICT_BLOCK)
                ? refusals.getOrDefault(code, first)
                : first;
    }

    public Optional<Record> record(String code) {
        return Optional.ofNullable(told(code)).map(told -> switch (told) {
            case Entry.Act act -> Record.newBuilder().setChange(act.change()).build();
            case Entry.Call call -> record(call);
        });
    }

    private Record record(Entry.Call told) {
        var unreported =
                Decisions.runs(told.decision().getVerdict()) ? Outcome.Kind.KIND_UNKNOWN : Outcome.Kind.KIND_NOT_RUN;
        var record = Record.newBuilder()
                .setDecision(told.decision())
                .setOutcome(outcomes.getOrDefault(
                        told.code(),
                        Outcome.newBuilder()
                                .setReferenceCode(told.code())
                                .setKind(unreported)
                                .build()));
        if (committed.get(told.code()) instanceof Entry.Call decided && !decided.equals(told)) {
            record.setOvertaken(decided.decision());
        }
        return record.build();
    }
}
