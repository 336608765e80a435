package dev.xokepoint.pdp.simulate;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.evaluate.Judgement;
import dev.xokepoint.pdp.evaluate.Outside;
import dev.xokepoint.pdp.evaluate.Sources;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.pdp.fence.Question;
import dev.xokepoint.pdp.fence.UnansweredException;
import dev.xokepoint.pdp.offline.SupposedToken;
import dev.xokepoint.pdp.outside.Kept;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.simulation.v1.SimulateRequest;
import dev.xokepoint.proto.simulation.v1.SimulateResponse;
import dev.xokepoint.records.Decisions;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;

/// One supposed call, from its arrival to its answer.
final class Trial implements Question<Judgement>, Pending<SimulateResponse> {
    private final Simulator simulator;
    private final SimulateRequest request;
    private final Outside outside;
    private final CompletableFuture<SimulateResponse> answer = new CompletableFuture<>();

    Trial(Simulator simulator, SimulateRequest request) {
        this.simulator = simulator;
        this.request = request;
        outside = new Kept(simulator.customer());
    }

    Trial start() {
        Futures.onDone(simulator.fenced().answer(this), (judgement, failure) -> {
            if (failure != null) {
                refuse(UnansweredException.of(failure));
            } else if (judgement != null) {
                answer.complete(SimulateResponse.newBuilder()
                        .setVerdict(judgement.verdict())
                        .setReason(judgement.reason())
                        .setDetail(judgement.detail())
                        .addAllPath(judgement.path())
                        .addAllResources(judgement.resources())
                        .build());
            }
        });
        return this;
    }

    @Override
    public CompletableFuture<Judgement> ask(Position position) {
        // Off the loop, so that no real call waits for this one.
        Executor worker = ForkJoinPool.commonPool();
        return CompletableFuture.completedFuture(position).thenComposeAsync(from -> judge(from, worker), worker);
    }

    private CompletableFuture<Judgement> judge(Position position, Executor worker) {
        var token = new SupposedToken(
                request.getSubject(),
                request.getGroupsList(),
                Json.TRUSTED.mapper().createObjectNode(),
                request.getAgent());
        try {
            return token.judge(
                    position.policy(),
                    request.getServer(),
                    request.getTool(),
                    request.getArgumentsJson(),
                    simulator.clock().instant(),
                    simulator.limits(),
                    new Sources(position, outside, worker));
        } catch (SupposedToken.ContradictionException e) {
            // The connection reads subject and agent from one claim, so no token has this pair.
            throw new UnansweredException(Reason.REASON_INVALID_TOKEN, Words.of(e));
        }
    }

    @Override
    public Needs needs(Judgement judgement) {
        return Needs.of(judgement.verdict(), judgement.reason());
    }

    /// No gateway holds a version to route by, so it is simply judged again by the newer policy.
    @Override
    public boolean overtaken(Judgement judgement, Policy before, Policy after) {
        return false;
    }

    @Override
    public boolean abandoned() {
        return answer.isDone();
    }

    @Override
    public CompletableFuture<SimulateResponse> answer() {
        return answer;
    }

    @Override
    public void expire() {
        refuse(UnansweredException.late());
    }

    private void refuse(UnansweredException cause) {
        var refusal = Decisions.refuse(Decision.newBuilder(), cause.reason(), cause.detail());
        answer.complete(SimulateResponse.newBuilder()
                .setVerdict(refusal.getVerdict())
                .setReason(refusal.getReason())
                .setDetail(refusal.getDetail())
                .build());
    }
}
