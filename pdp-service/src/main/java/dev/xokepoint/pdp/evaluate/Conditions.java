package dev.xokepoint.pdp.evaluate;

import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_CONDITIONS;

import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.policy.FactSource;
import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.ExpressionFailedException;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.records.Decisions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/// Step 6: a grant's conditions, and the facts that they read.
public final class Conditions {
    private static final String UNTRUE = "Not true: ";
    private static final String AND = ", ";

    private final Checked call;
    private final List<Terms.Condition> conditions;
    private final Map<String, CompletableFuture<Object>> facts = new TreeMap<>();
    private boolean mayBeSlow;

    /// Starts fetching every fact at once.
    Conditions(Checked call, List<Terms.Condition> conditions, Outside outside) {
        this.call = call;
        this.conditions = conditions;
        for (Terms.Condition condition : conditions) {
            mayBeSlow |= condition.mayBeSlow();
            condition.facts().forEach(name -> facts.computeIfAbsent(name, _ -> fetch(name, outside)));
        }
    }

    private CompletableFuture<Object> fetch(String name, Outside outside) {
        FactSource source = call.policy().fact(name);
        if (source == null) {
            return CompletableFuture.failedFuture(new PolicyException("it is not defined"));
        }
        try {
            return outside.fact(source.fact(), source.url().get().fill(call.variables(Map.of())));
        } catch (ExpressionFailedException | PolicyException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    boolean mayBeSlow() {
        return mayBeSlow;
    }

    CompletableFuture<?> fetched() {
        return CompletableFuture.allOf(facts.values().toArray(CompletableFuture[]::new));
    }

    /// A missing fact blocks even where the expression would do without it, or `has(facts.x)` could turn an
    /// outage into an answer.
    void judge(Path path) {
        Map<String, Object> values = new HashMap<>();
        for (var fact : facts.entrySet()) {
            if (fact.getValue().isCompletedExceptionally()) {
                Throwable failure = fact.getValue().exceptionNow();
                boolean ours = failure instanceof ExpressionFailedException || failure instanceof PolicyException;
                path.undecided(
                        KIND_CONDITIONS,
                        ours ? Reason.REASON_EXPRESSION_FAILED : Reason.REASON_FACT_UNAVAILABLE,
                        "Fact " + fact.getKey() + " could not be had: " + Words.of(failure));
                return;
            }
            values.put(fact.getKey(), fact.getValue().resultNow());
        }
        if (conditions.isEmpty()) {
            path.notApplicable(KIND_CONDITIONS);
        } else {
            evaluate(values, path);
        }
    }

    /// Goes on past a false one, since a later one that fails must still block.
    private void evaluate(Map<String, Object> values, Path path) {
        var variables = call.variables(values);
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
        path.require(
                KIND_CONDITIONS,
                untrue.isEmpty(),
                Reason.REASON_CONDITION_FALSE,
                () -> UNTRUE + String.join(AND, untrue));
    }

    /// Whether a condition held, if the recorded step tells.
    public static Optional<Boolean> held(Step step, String name) {
        String detail = step.getDetail();
        if (step.getResult() == Step.Result.RESULT_FAILED && detail.length() < Decisions.MAX_DETAIL) {
            return Optional.of(!(AND + detail.substring(UNTRUE.length()) + AND).contains(AND + name + AND));
        }
        return step.getResult() == Step.Result.RESULT_PASSED ? Optional.of(true) : Optional.empty();
    }
}
