package dev.xokepoint.pdp.replay;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.xokepoint.json.Json;
import dev.xokepoint.pdp.evaluate.Call;
import dev.xokepoint.pdp.evaluate.Conditions;
import dev.xokepoint.pdp.evaluate.Content;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.evaluate.Outside;
import dev.xokepoint.pdp.evaluate.RecordedArguments;
import dev.xokepoint.pdp.policy.ReviewedTool;
import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.policy.Compiled;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.ExpressionFailedException;
import dev.xokepoint.policy.cel.Requirement;
import dev.xokepoint.policy.schema.Arguments;
import dev.xokepoint.policy.schema.ToolSchema;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.proto.catalog.v1.Fact;
import dev.xokepoint.proto.simulation.v1.RecordedCall;
import java.net.URI;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/// Answers an evaluation from a call's record. Where the record lacks an answer, it guesses, always for the call or
/// always against it, and notes the gap.
final class Recollection implements Content, Outside {
    private static final Compiled<Requirement> TRUE = Compiled.of(() -> Requirement.compile("true"));
    private static final Compiled<Requirement> FALSE = Compiled.of(() -> Requirement.compile("false"));

    private final RecordedCall call;
    private final Decision decision;
    private final boolean hopeful;
    private final Set<String> known = new HashSet<>();
    private final Set<String> gaps = new LinkedHashSet<>();

    Recollection(RecordedCall call, boolean hopeful) {
        this.call = call;
        this.hopeful = hopeful;
        decision = call.getDecision();
    }

    /// What had to be guessed, each as the end of "the record does not show…".
    Set<String> gaps() {
        return gaps;
    }

    boolean guess(String gap) {
        gaps.add(gap);
        return hopeful;
    }

    /// Empty unless the step passed or failed.
    Optional<Boolean> passed(Step.Kind kind) {
        return switch (step(kind).getResult()) {
            case RESULT_PASSED -> Optional.of(true);
            case RESULT_FAILED -> Optional.of(false);
            default -> Optional.empty();
        };
    }

    private Step step(Step.Kind kind) {
        return decision.getPathList().stream()
                .filter(step -> step.getKind() == kind)
                .findAny()
                .orElse(Step.getDefaultInstance());
    }

    @Override
    public Arguments arguments(ToolSchema schema, Call unused, Limits limits) throws InvalidArgumentsException {
        String json = decision.getRecordedArgumentsJson();
        JsonNode kept = Json.TRUSTED.mapper().readTree(json.isEmpty() ? "{}" : json);
        boolean fitted = passed(Step.Kind.KIND_ARGUMENTS).orElse(false);
        if (decision.getReason() == Reason.REASON_INVALID_ARGUMENTS && call.getSameSchema() && call.getSameMappings()) {
            throw new InvalidArgumentsException(decision.getDetail());
        }
        if (fitted || !json.isEmpty()) {
            call.getKeptArgumentsList().stream()
                    .filter(name -> !RecordedArguments.mayBeClipped(kept.path(name)))
                    .forEach(known::add);
        }
        if (!(fitted && call.getSameSchema()) && !guess("whether the arguments fit the tool's schema")) {
            throw new InvalidArgumentsException("a guess");
        }
        return schema.unchecked(kept);
    }

    @Override
    public List<String> ids(ReviewedTool.Mapping mapping, Arguments arguments)
            throws InvalidArgumentsException, ExpressionFailedException, PolicyException {
        if (mapping.ids().get().readsOnly(known)) {
            return Content.super.ids(mapping, arguments);
        }
        if (call.getSameTypesList().contains(mapping.type())
                && passed(Step.Kind.KIND_ARGUMENTS).orElse(false)) {
            return decision.getResourcesList().stream()
                    .filter(resource -> resource.getType().equals(mapping.type()))
                    .map(Resource::getId)
                    .toList();
        }
        if (guess("the arguments that name its " + mapping.type())) {
            return List.of();
        }
        throw new InvalidArgumentsException("a guess");
    }

    @Override
    public List<Terms.Condition> conditions(Terms terms) {
        return terms.conditions().stream()
                .map(condition -> condition.readsOnly(known, decision.getGroupsLeftOut() == 0)
                        ? condition
                        : new Terms.Condition(condition.name(), condition.source(), held(condition) ? TRUE : FALSE))
                .toList();
    }

    private boolean held(Terms.Condition condition) {
        return call.getSameConditionsList().stream()
                .filter(old -> old.getRequire().equals(condition.source()))
                .findAny()
                .flatMap(old -> Conditions.held(step(Step.Kind.KIND_CONDITIONS), old.getName()))
                .orElseGet(() -> guess("what condition " + condition.name() + " reads"));
    }

    @Override
    public CompletableFuture<Object> fact(Fact fact, URI url) {
        throw new IllegalStateException("A condition that reads a fact is never evaluated from a record");
    }

    @Override
    public CompletableFuture<List<String>> lacking(SubjectCheck check) {
        boolean holds = passed(Step.Kind.KIND_ENTITLEMENT)
                // A failure may have been that of `users`.
                .filter(passed -> call.getSameSubjectChecks() && (passed || call.getSameUsers()))
                .orElseGet(() -> guess("what store " + check.store().getName() + " would answer"));
        return completedFuture(holds ? List.of() : check.objects().isEmpty() ? List.of("a guess") : check.objects());
    }
}
