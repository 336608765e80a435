package dev.xokepoint.pdp.admit;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.pdp.fence.Question;
import dev.xokepoint.pdp.fence.UnansweredException;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Trace;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// One message that gets no decision, from its arrival to its answer.
final class PendingMessage<R> implements Pending<R>, Question<PendingMessage.Found<R>> {
    sealed interface Found<T> {}

    private record Done<T>(T result) implements Found<T> {}

    private record Refused<T>(Reason reason, String detail) implements Found<T> {}

    private final Admitter admitter;
    private final Asker asker;
    private final Message message;
    private final String proposedCode;
    private final Span span;
    private final Errand<R> errand;
    private final CompletableFuture<R> answer = new CompletableFuture<>();
    private volatile @Nullable Caller caller;
    private volatile String agent = "";

    PendingMessage(Admitter admitter, Asker asker, Message message, String proposedCode, Span span, Errand<R> errand) {
        this.admitter = admitter;
        this.asker = asker;
        this.message = message;
        this.proposedCode = proposedCode;
        this.span = span;
        this.errand = errand;
    }

    void start() {
        Futures.onDone(admitter.fenced().answer(this), (found, failure) -> {
            if (failure != null) {
                block(UnansweredException.of(failure));
            } else if (found instanceof Refused<R> refused) {
                refuse(refused.reason(), refused.detail());
            } else if (found instanceof Done<R> done) {
                answer.complete(done.result());
            }
        });
    }

    @Override
    public CompletableFuture<Found<R>> ask(Position position) {
        asker.requireKnownTo(position.policy());
        return position.policy()
                .gate()
                .authenticate(message.token(), admitter.clock().instant())
                .thenCompose(verified -> admit(position, verified));
    }

    private CompletableFuture<Found<R>> admit(Position position, Caller verified) {
        caller = verified;
        Admission admission = position.policy().gate().admit(verified, message.server());
        agent = admission.agentName();
        return switch (admission) {
            case Admission.Refused refused -> completedFuture(new Refused<>(refused.reason(), refused.detail()));
            case Admission.Admitted admitted ->
                errand.run(position, verified, admitted).thenApply(Done::new);
        };
    }

    @Override
    public Needs needs(Found<R> found) {
        return errand.needs();
    }

    /// The errand is simply run again.
    @Override
    public boolean overtaken(Found<R> found, Policy before, Policy after) {
        return false;
    }

    @Override
    public boolean abandoned() {
        return answer.isDone();
    }

    @Override
    public Span span() {
        return span;
    }

    @Override
    public CompletableFuture<R> answer() {
        return answer;
    }

    @Override
    public void expire() {
        block(UnansweredException.late());
    }

    private void block(UnansweredException cause) {
        refuse(cause.reason(), cause.detail());
    }

    private void refuse(Reason reason, String detail) {
        ReferenceCode code = asker.code(proposedCode);
        if (answer.complete(errand.refused(reason, code.toString(), detail))) {
            SpanContext sent = Traceparent.parse(message.traceparent());
            var refusal = asker.begin(
                    code,
                    Trace.of(sent.isValid() ? sent : span.getSpanContext(), code),
                    admitter.clock().instant(),
                    message.sourceAddress(),
                    message.server(),
                    message.tool());
            Caller known = caller;
            if (known != null) {
                Decisions.identify(refusal, known.subject(), known.tokenId()).setAgent(agent);
            }
            admitter.reporter().report(Decisions.refuse(refusal, reason, detail).build());
        }
    }
}
