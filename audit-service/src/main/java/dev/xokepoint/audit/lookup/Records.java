package dev.xokepoint.audit.lookup;

import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import java.util.List;
import java.util.Optional;

/// Puts a record together from its entries. Of repeated entries the first counts, so none can be rewritten.
final class Records {
    private Records() {}

    static Optional<Record> assemble(String code, Entries entries) {
        Optional<Decision> committed = first(code, entries.getDecisionsList());
        Optional<Decision> refusal = first(code, entries.getRefusalsList());
        // A refusal beside a committed decision means that the decision came too late to be used.
        Optional<Decision> overtaken =
                committed.filter(decision -> refusal.isPresent() && decision.getVerdict() != Verdict.VERDICT_BLOCK);
        return (overtaken.isPresent() ? refusal : committed.or(() -> refusal)).map(told -> {
            var record = Record.newBuilder().setDecision(told).setOutcome(outcome(code, told, entries));
            overtaken.ifPresent(record::setOvertaken);
            return record.build();
        });
    }

    private static Optional<Decision> first(String code, List<Decision> decisions) {
        return decisions.stream()
                .filter(decision -> decision.getReferenceCode().equals(code))
                .findFirst();
    }

    private static Outcome outcome(String code, Decision told, Entries entries) {
        return entries.getOutcomesList().stream()
                .filter(outcome -> outcome.getReferenceCode().equals(code))
                .findFirst()
                .orElseGet(() -> Outcome.newBuilder()
                        .setReferenceCode(code)
                        .setKind(
                                Decisions.runs(told.getVerdict())
                                        ? Outcome.Kind.KIND_UNKNOWN
                                        : Outcome.Kind.KIND_NOT_RUN)
                        .build());
    }
}
