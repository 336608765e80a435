package dev.xokepoint.pdp.api;

import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.telemetry.ServedCalls;
import dev.xokepoint.pdp.admit.Admitter;
import dev.xokepoint.pdp.admit.Errand;
import dev.xokepoint.pdp.admit.Fault;
import dev.xokepoint.pdp.admit.Message;
import dev.xokepoint.pdp.admit.Oversize;
import dev.xokepoint.pdp.admit.Passage;
import dev.xokepoint.pdp.decide.Decider;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.pdp.gateways.Outcomes;
import dev.xokepoint.pdp.list.Listing;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.pdp.v1.CallOutcome;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.snapshots.Pushes;
import io.opentelemetry.api.trace.Span;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;

/// All that a gateway can ask of the PDP, by whichever protocol. No method blocks, and every future completes in
/// time, if only with a BLOCK.
///
/// Work starts on the loop that sends the PDP's own requests. So a batch is judged whole before its fence read
/// leaves, and no caller's deadline or cancellation reaches a request that others share.
public final class Authorizer {
    private final Decider decider;
    private final Admitter admitter;
    private final Oversize oversize;
    private final Outcomes outcomes;
    private final Pushes<Policy> pushes;
    private final ScheduledExecutorService loop;

    public Authorizer(
            Decider decider,
            Admitter admitter,
            Oversize oversize,
            Outcomes outcomes,
            Pushes<Policy> pushes,
            ScheduledExecutorService loop) {
        this.decider = decider;
        this.admitter = admitter;
        this.oversize = oversize;
        this.outcomes = outcomes;
        this.pushes = pushes;
        this.loop = loop;
    }

    /// The gateway that holds a credential, which is given without its scheme.
    public Optional<Asker> gateway(String credential) {
        String digest = Credentials.digest(credential);
        return gatewayWith(digest).map(name -> new Asker(name, digest));
    }

    /// The name of the gateway whose credential has this digest, by the last snapshot that was pushed.
    public Optional<String> gatewayWith(String digest) {
        return Optional.ofNullable(pushes.held())
                .map(held -> held.compiled().snapshot().gatewayWith(digest));
    }

    public CompletableFuture<DecideResponse> decide(Asker asker, DecideRequest request) {
        return Pending.inTime(loop, () -> start(asker, request));
    }

    void decideAll(Asker asker, List<DecideRequest> requests, BatchAnswers answers) {
        loop.execute(() -> answers.stream(
                requests.stream().map(request -> start(asker, request)).toList()));
    }

    /// The PEP has already held the whole request to the limit.
    private Pending<DecideResponse> start(Asker asker, DecideRequest call) {
        if (asker.isOutside() && oversize.applies(call.getArgumentsJson().size())) {
            var message = new Message(
                    call.getToken(), call.getServer(), call.getTool(), call.getSourceAddress(), call.getTraceparent());
            return admitter.admit(asker, message, "", Span.getInvalid(), oversize);
        }
        return decider.decide(asker, call);
    }

    public CompletableFuture<ListToolsResponse> list(Asker asker, ListToolsRequest request) {
        var message = new Message(
                request.getToken(), request.getServer(), "", request.getSourceAddress(), request.getTraceparent());
        return run(asker, message, request.getReferenceCode(), new Listing(ServedCalls.span()));
    }

    /// Checks token, connection, agent and server, for a message that is no tool call. Empty if it may pass.
    public CompletableFuture<Optional<Refusal>> admit(Asker asker, Message message) {
        return run(asker, message, "", new Passage());
    }

    /// Refuses a message for a fault of its own, on record. A caller who would not be admitted is told that instead.
    public CompletableFuture<Refusal> refuse(Asker asker, Message message, Fault fault) {
        return run(asker, message, "", fault);
    }

    /// Queues an outcome for its record, or says why not.
    public Optional<String> report(Asker asker, CallOutcome outcome) {
        return outcomes.report(asker, outcome);
    }

    private <R> CompletableFuture<R> run(Asker asker, Message message, String code, Errand<R> errand) {
        Span span = ServedCalls.span();
        return Pending.inTime(loop, () -> admitter.admit(asker, message, code, span, errand));
    }
}
