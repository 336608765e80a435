package dev.xokepoint.pdp.admit;

import dev.xokepoint.pdp.fence.Fenced;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.records.Reporter;
import io.opentelemetry.api.trace.Span;
import java.time.InstantSource;

/// Answers messages that get no decision. Only a refusal leaves a record, so that its code can be explained.
public record Admitter(Fenced fenced, Reporter reporter, InstantSource clock) {
    /// `code` is the reference code that the asker proposes for a refusal, or "".
    public <R> Pending<R> admit(Asker asker, Message message, String code, Span span, Errand<R> errand) {
        var pending = new PendingMessage<>(this, asker, message, code, span, errand);
        pending.start();
        return pending;
    }
}
