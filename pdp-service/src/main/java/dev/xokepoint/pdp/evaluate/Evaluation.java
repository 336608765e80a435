package dev.xokepoint.pdp.evaluate;

import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_ARGUMENTS;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_CONDITIONS;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_DELEGATION;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_ENTITLEMENT;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_GRANT;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_IDENTITY;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_RESOURCES;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_TOKEN_SCOPE;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_TOOL;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.pdp.policy.ReviewedTool;
import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.ExpressionFailedException;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.policy.schema.Arguments;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.tokens.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/// The decision: one call, judged by one policy. It knows nothing of fences or records.
public final class Evaluation {
    private final Policy policy;
    private final Call call;
    private final Relations relations;
    private final Path path = new Path();
    private String agentName = "";
    private boolean reportOnly;
    private List<Resource> resources = List.of();
    private String recordedArguments = "";

    private Evaluation(Policy policy, Call call, Relations relations) {
        this.policy = policy;
        this.call = call;
        this.relations = relations;
    }

    /// `resume` runs the steps that had to wait for relations.
    public static CompletableFuture<Judgement> judge(
            Policy policy, Call call, Limits limits, Relations relations, Executor resume) {
        return new Evaluation(policy, call, relations).admit(limits, resume);
    }

    private CompletableFuture<Judgement> admit(Limits limits, Executor resume) {
        Admission admission = policy.gate().admit(call.caller(), call.server());
        agentName = admission.agentName();
        return switch (admission) {
            case Admission.Refused refused -> {
                path.failed(KIND_IDENTITY, refused.reason(), refused.detail());
                yield completedFuture(judgement());
            }
            case Admission.Admitted admitted -> {
                path.passed(KIND_IDENTITY);
                reportOnly = admitted.agent().getReportOnly();
                ReviewedTool tool = reviewedTool();
                Arguments arguments = tool == null ? null : arguments(tool, admitted, limits);
                yield arguments == null ? completedFuture(judgement()) : ask(admitted.agent(), arguments, resume);
            }
        };
    }

    private @Nullable ReviewedTool reviewedTool() {
        ReviewedTool tool = policy.tool(call.server(), call.tool());
        if (tool == null) {
            path.failed(
                    KIND_TOOL,
                    Reason.REASON_TOOL_NOT_APPROVED,
                    "The server has no approved, enabled tool of this name");
            return null;
        }
        if (call.heldVersion() != null && !call.heldVersion().equals(tool.tool().getVersion())) {
            path.undecided(
                    KIND_TOOL, Reason.REASON_CONFIGURATION_CHANGED, "The gateway holds another version of the tool");
            return null;
        }
        path.passed(KIND_TOOL);
        return tool;
    }

    private @Nullable Arguments arguments(ReviewedTool tool, Admission.Admitted admitted, Limits limits) {
        try {
            Arguments arguments = tool.schema().get().check(call.argumentsJson().toByteArray(), limits.json());
            recordedArguments =
                    RecordedArguments.of(arguments, admitted.server().getRecordArgsList());
            resources = Mappings.resources(tool, arguments, limits.maxResources());
            path.passed(KIND_ARGUMENTS);
            return arguments;
        } catch (InvalidArgumentsException e) {
            path.failed(KIND_ARGUMENTS, Reason.REASON_INVALID_ARGUMENTS, Words.of(e));
        } catch (ExpressionFailedException | PolicyException e) {
            path.undecided(
                    KIND_ARGUMENTS, Reason.REASON_EXPRESSION_FAILED, "A mapping or the schema failed: " + Words.of(e));
        }
        return null;
    }

    /// Asks for every relation at once, so that they share a request, and only then takes the steps in order.
    private CompletableFuture<Judgement> ask(Agent agent, Arguments arguments, Executor resume) {
        Terms terms = policy.terms(agent, call.server(), call.tool());
        var delegation = relations.hold(Relation.delegation(call.caller().subject(), agentName));
        var grant = terms == null ? completedFuture(false) : relations.hold(terms.relation());
        List<CompletableFuture<Boolean>> granted = new ArrayList<>(resources.size());
        if (terms != null) {
            resources.forEach(resource -> granted.add(askAbout(resource, terms)));
        }
        return CompletableFuture.allOf(
                        delegation, grant, CompletableFuture.allOf(granted.toArray(CompletableFuture[]::new)))
                .handleAsync(
                        (_, _) -> {
                            if (delegated(delegation)) {
                                path.notApplicable(KIND_TOKEN_SCOPE);
                                path.notApplicable(KIND_ENTITLEMENT);
                                judgeGrant(terms, grant, granted, arguments);
                            }
                            return judgement();
                        },
                        resume);
    }

    private CompletableFuture<Boolean> askAbout(Resource resource, Terms terms) {
        return terms.grant().getAnyTypesList().contains(resource.getType())
                ? completedFuture(true)
                : relations.hold(
                        Relation.resource(agentName, call.server(), call.tool(), resource.getType(), resource.getId()));
    }

    private boolean delegated(CompletableFuture<Boolean> delegation) {
        if (!answered(KIND_DELEGATION, delegation)) {
            return false;
        }
        if (delegation.resultNow()) {
            path.passed(KIND_DELEGATION);
            return true;
        }
        path.failed(
                KIND_DELEGATION,
                Reason.REASON_NO_DELEGATION,
                call.caller().subject() + " has no delegation in force to " + agentName);
        return false;
    }

    private void judgeGrant(
            @Nullable Terms terms,
            CompletableFuture<Boolean> grant,
            List<CompletableFuture<Boolean>> granted,
            Arguments arguments) {
        if (!answered(KIND_GRANT, grant)) {
            return;
        }
        if (terms == null || !grant.resultNow()) {
            path.failed(KIND_GRANT, Reason.REASON_NO_GRANT, agentName + " has no grant in force for " + call.tool());
            path.notApplicable(KIND_RESOURCES);
            path.notApplicable(KIND_CONDITIONS);
            return;
        }
        path.passed(KIND_GRANT);
        judgeResources(granted);
        Conditions.judge(terms.conditions(), call, agentName, arguments, path);
    }

    private void judgeResources(List<CompletableFuture<Boolean>> granted) {
        List<Resource> judged = new ArrayList<>(resources);
        List<String> outside = new ArrayList<>();
        for (int i = 0; i < judged.size(); i++) {
            if (!answered(KIND_RESOURCES, granted.get(i))) {
                return;
            }
            if (granted.get(i).resultNow()) {
                judged.set(i, judged.get(i).toBuilder().setGranted(true).build());
            } else {
                outside.add(judged.get(i).getType() + " " + judged.get(i).getId());
            }
        }
        resources = judged;
        if (judged.isEmpty()) {
            path.notApplicable(KIND_RESOURCES);
        } else if (outside.isEmpty()) {
            path.passed(KIND_RESOURCES);
        } else {
            path.failed(
                    KIND_RESOURCES, Reason.REASON_RESOURCE_NOT_GRANTED, "Not granted: " + String.join(", ", outside));
        }
    }

    private boolean answered(Step.Kind step, CompletableFuture<Boolean> answer) {
        if (answer.isCompletedExceptionally()) {
            path.undecided(
                    step,
                    Reason.REASON_OPENFGA_UNAVAILABLE,
                    "OpenFGA gave no answer: " + Words.of(answer.exceptionNow()));
            return false;
        }
        return true;
    }

    private Judgement judgement() {
        return new Judgement(
                path.verdict(reportOnly),
                path.reason(),
                path.detail(),
                path.steps(),
                agentName,
                reportOnly,
                resources,
                recordedArguments);
    }
}
