package dev.xokepoint.pdp.decide;

import com.google.common.collect.Iterables;
import dev.xokepoint.pdp.evaluate.Call;
import dev.xokepoint.pdp.evaluate.Evaluation;
import dev.xokepoint.pdp.evaluate.Judgement;
import dev.xokepoint.pdp.evaluate.Outside;
import dev.xokepoint.pdp.evaluate.Sources;
import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.pdp.fence.Question;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.pdp.outside.Kept;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.tokens.Caller;
import io.opentelemetry.api.trace.Span;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/// May this call run? The answer is its record.
final class CallQuestion implements Question<Decision> {
    private static final int MAX_GROUPS = 50;

    private final Decider decider;
    private final Asker asker;
    private final DecideRequest request;
    private final Decision arrival;
    private final Span span;
    private final Executor worker;
    private final BooleanSupplier abandoned;
    private final Outside outside;
    private volatile Decision soFar;

    CallQuestion(
            Decider decider,
            Asker asker,
            DecideRequest request,
            Decision arrival,
            Span span,
            Executor worker,
            BooleanSupplier abandoned) {
        this.decider = decider;
        this.asker = asker;
        this.request = request;
        this.arrival = arrival;
        this.span = span;
        this.worker = worker;
        this.abandoned = abandoned;
        outside = new Kept(decider.customer().within(decider.tracing(), span));
        soFar = arrival;
    }

    /// What is known of the call, for the record of a BLOCK.
    Decision soFar() {
        return soFar;
    }

    @Override
    public CompletableFuture<Decision> ask(Position position) {
        asker.requireKnownTo(position.policy());
        Instant now = decider.clock().instant();
        return position.policy()
                .gate()
                .authenticate(request.getToken(), now)
                .thenComposeAsync(caller -> judge(position, caller, now), worker);
    }

    private CompletableFuture<Decision> judge(Position position, Caller caller, Instant now) {
        String issuer = caller.issuer().getName();
        Decision identified = Decisions.identify(arrival.toBuilder(), caller.subject(), caller.tokenId())
                .addAllGroups(Iterables.limit(caller.groups(), MAX_GROUPS))
                .setGroupsLeftOut(Math.max(0, caller.groups().size() - MAX_GROUPS))
                .setNarrowed(caller.scope().narrows())
                .setIssuer(issuer.equals(caller.connection().getName()) ? "" : issuer)
                .setSerial(position.fence().getSerial())
                .setSnapshot(position.fence().getSnapshot())
                .build();
        if (soFar.getSubject().isEmpty()) {
            soFar = identified;
        }
        var call = new Call(
                caller,
                request.getServer(),
                request.getTool(),
                request.getArgumentsJson(),
                request.hasHeldVersion() ? request.getHeldVersion() : null,
                now);
        return Evaluation.judge(
                        position.policy(), call, decider.limits(), new Sources(position.within(span), outside, worker))
                .thenApply(judgement -> decided(identified, judgement));
    }

    private Decision decided(Decision identified, Judgement judgement) {
        Decision decision = identified.toBuilder()
                .setAgent(judgement.agent())
                .setReportOnly(judgement.reportOnly())
                .setVerdict(judgement.verdict())
                .setReason(judgement.reason())
                .setDetail(judgement.detail())
                .addAllPath(judgement.path())
                .addAllResources(judgement.resources())
                .setRecordedArgumentsJson(judgement.recordedArgumentsJson())
                .setArgumentsDigest(decider.recorder().digest(request.getArgumentsJson()))
                .build();
        soFar = decision;
        return decision;
    }

    @Override
    public Needs needs(Decision decision) {
        return Needs.of(decision.getVerdict(), decision.getReason());
    }

    @Override
    public boolean overtaken(Decision decision, Policy before, Policy after) {
        return !before.basis(decision.getAgent(), request.getServer(), request.getTool())
                .equals(after.basis(decision.getAgent(), request.getServer(), request.getTool()));
    }

    @Override
    public boolean abandoned() {
        return abandoned.getAsBoolean();
    }

    @Override
    public Span span() {
        return span;
    }
}
