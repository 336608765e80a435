package dev.xokepoint.pdp.admit;

import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.records.Refusals;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/// Lets a message such as `initialize` or `ping` pass. Its answer is empty unless it is refused.
public record Passage() implements Errand<Optional<Refusal>> {
    @Override
    public CompletableFuture<Optional<Refusal>> run(Position position, Caller caller, Admission.Admitted admitted) {
        return CompletableFuture.completedFuture(Optional.empty());
    }

    @Override
    public Optional<Refusal> refused(Reason reason, String referenceCode, String detail) {
        return Optional.of(Refusals.of(reason, referenceCode, detail));
    }
}
