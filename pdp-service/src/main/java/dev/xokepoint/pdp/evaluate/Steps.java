package dev.xokepoint.pdp.evaluate;

import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_CONDITIONS;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_DELEGATION;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_GRANT;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_RESOURCES;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_TOKEN_SCOPE;
import static java.util.concurrent.CompletableFuture.allOf;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.tokens.Scope;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/// The policy's six steps. The owned store is asked about everything at once, so that it is one request. The
/// customer's systems are asked only for a caller that has passed the first two steps.
final class Steps {
    private final Checked call;
    private final Sources sources;
    private final Content content;
    private final Path path;
    private final @Nullable Terms terms;
    private final Resources resources;

    Steps(Checked call, Sources sources, Content content, Path path) {
        this.content = content;
        this.call = call;
        this.sources = sources;
        this.path = path;
        terms = call.policy()
                .terms(call.agent(), call.call().server(), call.call().tool());
        resources = new Resources(call);
    }

    /// Completes with the call's resources, once the path has all its steps.
    CompletableFuture<List<Resource>> take() {
        if (call.subject().suspended()) {
            path.failed(KIND_DELEGATION, Reason.REASON_SUSPENDED, call.subject().id() + " is suspended");
            return completedFuture(resources.judged());
        }
        var delegation = call.subject().delegatesTo(call.agent(), sources.relations());
        var grant = terms == null ? completedFuture(false) : sources.relations().hold(terms.relation());
        var granted = terms == null ? grant : resources.ask(terms, sources.relations());
        return allOf(delegation, grant, granted)
                .handle((_, _) -> true)
                .thenComposeAsync(
                        _ -> delegated(delegation) && inScope() ? rest(grant) : completedFuture(resources.judged()),
                        sources.resume());
    }

    private boolean delegated(CompletableFuture<Boolean> delegation) {
        return path.answered(KIND_DELEGATION, delegation)
                && path.require(
                        KIND_DELEGATION,
                        delegation.resultNow(),
                        Reason.REASON_NO_DELEGATION,
                        () -> call.subject().id() + " has no delegation in force to "
                                + call.agent().getName());
    }

    private boolean inScope() {
        Scope scope = call.call().caller().scope();
        if (!scope.narrows()) {
            path.notApplicable(KIND_TOKEN_SCOPE);
            return true;
        }
        return path.require(
                KIND_TOKEN_SCOPE,
                scope.covers(
                        call.policy().snapshot().urlOf(call.call().server()),
                        call.call().tool()),
                Reason.REASON_OUTSIDE_TOKEN_SCOPE,
                () -> "The token's authorization_details do not cover the tool");
    }

    private CompletableFuture<List<Resource>> rest(CompletableFuture<Boolean> grant) {
        var entitlement = new Entitlement(call, sources.outside());
        boolean inForce = !grant.isCompletedExceptionally() && grant.resultNow();
        var conditions = new Conditions(
                call, terms != null && inForce ? content.conditions(terms) : List.of(), sources.outside());
        return allOf(entitlement.answered(), conditions.fetched())
                .handleAsync(
                        (_, _) -> {
                            entitlement.judge(path);
                            if (path.answered(KIND_GRANT, grant)) {
                                judgeGrant(inForce, conditions);
                            }
                            return resources.judged();
                        },
                        conditions.mayBeSlow() ? ForkJoinPool.commonPool() : sources.resume());
    }

    private void judgeGrant(boolean inForce, Conditions conditions) {
        if (path.require(
                KIND_GRANT,
                inForce,
                Reason.REASON_NO_GRANT,
                () -> call.agent().getName() + " has no grant in force for "
                        + call.call().tool())) {
            resources.judge(path);
            conditions.judge(path);
        } else {
            path.notApplicable(KIND_RESOURCES);
            path.notApplicable(KIND_CONDITIONS);
        }
    }
}
