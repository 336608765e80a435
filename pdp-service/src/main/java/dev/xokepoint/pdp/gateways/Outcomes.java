package dev.xokepoint.pdp.gateways;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.pdp.v1.CallOutcome;
import dev.xokepoint.records.ReferenceCode;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/// Takes from a gateway the outcomes of its own calls.
public final class Outcomes {
    private static final int MAX_REMEMBERED = 100_000;
    private static final long MAX_MICROS = TimeUnit.MICROSECONDS.convert(Receipts.LIFETIME);

    private final Receipts receipts;
    private final Consumer<Outcome> trail;

    /// A record shows only its first outcome, so a repeat would just take up disk.
    private final Set<ReferenceCode> reported = Collections.newSetFromMap(Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_REMEMBERED)
            .expireAfterWrite(Receipts.LIFETIME)
            .<ReferenceCode, Boolean>build()
            .asMap());

    public Outcomes(Receipts receipts, Consumer<Outcome> trail) {
        this.receipts = receipts;
        this.trail = trail;
    }

    /// Gives the fault, if the outcome is not taken. A repeat is no fault.
    public Optional<String> report(Asker asker, CallOutcome outcome) {
        Optional<ReferenceCode> code = receipts.check(asker, outcome.getReceipt());
        if (code.isEmpty()) {
            return Optional.of("The receipt was not given to this gateway within the last hour.");
        }
        if (outcome.getKind() == CallOutcome.Kind.KIND_UNSPECIFIED
                || outcome.getKind() == CallOutcome.Kind.UNRECOGNIZED) {
            return Optional.of("The outcome has no known kind.");
        }
        if (Long.compareUnsigned(outcome.getMicros(), MAX_MICROS) > 0) {
            return Optional.of("The call cannot have lasted more than an hour.");
        }
        if (reported.add(code.get())) {
            trail.accept(Outcome.newBuilder()
                    .setReferenceCode(code.get().toString())
                    .setKind(Outcome.Kind.valueOf(outcome.getKind().name()))
                    .setMicros(outcome.getMicros())
                    .setDetail(asker.clean(outcome.getDetail()))
                    .build());
        }
        return Optional.empty();
    }
}
