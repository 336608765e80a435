package dev.xokepoint.pdp.evaluate;

import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_ARGUMENTS;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_IDENTITY;
import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_TOOL;

import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.pdp.policy.ReviewedTool;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.ExpressionFailedException;
import dev.xokepoint.policy.schema.Arguments;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.tokens.Admission;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// The decision: one call, judged by one policy. It checks the caller, the tool and the arguments, and then
/// takes the [Steps]. It knows nothing of fences or records.
public final class Evaluation {
    private final Policy policy;
    private final Call call;
    private final Content content;
    private final Admission admission;
    private final Path path = new Path();
    private String recordedArguments = "";

    private Evaluation(Policy policy, Call call, Content content) {
        this.content = content;
        this.policy = policy;
        this.call = call;
        admission = policy.gate().admit(call.caller(), call.server());
    }

    public static CompletableFuture<Judgement> judge(Policy policy, Call call, Limits limits, Sources sources) {
        return judge(policy, call, limits, sources, Content.WHOLE);
    }

    public static CompletableFuture<Judgement> judge(
            Policy policy, Call call, Limits limits, Sources sources, Content content) {
        var evaluation = new Evaluation(policy, call, content);
        Checked checked = evaluation.check(limits);
        return checked == null
                ? CompletableFuture.completedFuture(evaluation.judgement(List.of()))
                : new Steps(checked, sources, content, evaluation.path).take().thenApply(evaluation::judgement);
    }

    private @Nullable Checked check(Limits limits) {
        return switch (admission) {
            case Admission.Refused refused -> {
                if (refused.reason() == Reason.REASON_RESTORE_UNCONFIRMED) {
                    path.undecided(KIND_IDENTITY, refused.reason(), refused.detail());
                } else {
                    path.failed(KIND_IDENTITY, refused.reason(), refused.detail());
                }
                yield null;
            }
            case Admission.Admitted admitted -> {
                path.passed(KIND_IDENTITY);
                ReviewedTool tool = reviewedTool();
                yield tool == null ? null : checkArguments(admitted, tool, limits);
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
        } else if (policy.snapshot().isToolSuspended(call.server(), call.tool())) {
            path.failed(KIND_TOOL, Reason.REASON_TOOL_SUSPENDED, "The tool is suspended");
        } else if (call.heldVersion() != null
                && !call.heldVersion().equals(tool.tool().getVersion())) {
            path.undecided(
                    KIND_TOOL, Reason.REASON_CONFIGURATION_CHANGED, "The gateway holds another version of the tool");
        } else {
            path.passed(KIND_TOOL);
            return tool;
        }
        return null;
    }

    private @Nullable Checked checkArguments(Admission.Admitted admitted, ReviewedTool tool, Limits limits) {
        try {
            Arguments arguments = content.arguments(tool.schema().get(), call, limits);
            recordedArguments =
                    RecordedArguments.of(arguments, admitted.server().getRecordArgsList());
            var resources = Mappings.resources(tool, content, arguments, limits.maxResources());
            path.passed(KIND_ARGUMENTS);
            var subject = Subject.of(call.caller(), policy.snapshot());
            return new Checked(policy, call, subject, admitted.agent(), admitted.server(), tool, arguments, resources);
        } catch (InvalidArgumentsException e) {
            path.failed(KIND_ARGUMENTS, Reason.REASON_INVALID_ARGUMENTS, Words.of(e));
        } catch (ExpressionFailedException | PolicyException e) {
            path.undecided(
                    KIND_ARGUMENTS, Reason.REASON_EXPRESSION_FAILED, "A mapping or the schema failed: " + Words.of(e));
        }
        return null;
    }

    private Judgement judgement(List<Resource> resources) {
        boolean reportOnly = admission instanceof Admission.Admitted admitted
                && admitted.agent().getReportOnly();
        return new Judgement(
                path.verdict(reportOnly),
                path.reason(),
                path.detail(),
                path.steps(),
                admission.agentName(),
                reportOnly,
                resources,
                recordedArguments);
    }
}
