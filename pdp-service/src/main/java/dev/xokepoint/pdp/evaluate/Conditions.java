package dev.xokepoint.pdp.evaluate;

import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_CONDITIONS;

import dev.cel.runtime.CelVariableResolver;
import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.ExpressionFailedException;
import dev.xokepoint.policy.schema.Arguments;
import dev.xokepoint.proto.audit.v1.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The last step: a grant's conditions.
final class Conditions {
    private Conditions() {}

    /// Goes on past a false one, since a later one that fails must still block.
    static void judge(List<Terms.Condition> conditions, Call call, String agent, Arguments arguments, Path path) {
        CelVariableResolver variables = name -> Optional.ofNullable(
                switch (name) {
                    case "args" -> arguments.values();
                    case "subject" ->
                        Map.of(
                                "id",
                                call.caller().subject(),
                                "groups",
                                List.of(),
                                "claims",
                                call.caller().claims());
                    case "agent" -> agent;
                    case "tool" -> call.tool();
                    case "now" -> call.now();
                    default -> null;
                });
        List<String> untrue = new ArrayList<>();
        for (Terms.Condition condition : conditions) {
            try {
                if (!condition.requirement().get().holds(variables)) {
                    untrue.add(condition.name());
                }
            } catch (ExpressionFailedException | PolicyException e) {
                path.undecided(
                        KIND_CONDITIONS,
                        Reason.REASON_EXPRESSION_FAILED,
                        "Condition " + condition.name() + " failed: " + Words.of(e));
                return;
            }
        }
        if (conditions.isEmpty()) {
            path.notApplicable(KIND_CONDITIONS);
        } else if (untrue.isEmpty()) {
            path.passed(KIND_CONDITIONS);
        } else {
            path.failed(KIND_CONDITIONS, Reason.REASON_CONDITION_FALSE, "Not true: " + String.join(", ", untrue));
        }
    }
}
