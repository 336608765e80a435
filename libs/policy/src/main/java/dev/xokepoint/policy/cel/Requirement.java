package dev.xokepoint.policy.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelVariableResolver;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.schema.ToolSchema;
import java.util.List;
import java.util.Set;

/// A condition's compiled `require`. Thread-safe.
public final class Requirement {
    private final CelAbstractSyntaxTree checked;
    private final Bounded program;
    private final List<String> facts;

    private Requirement(CelAbstractSyntaxTree checked, Bounded program, List<String> facts) {
        this.checked = checked;
        this.program = program;
        this.facts = facts;
    }

    public static Requirement compile(String source) throws PolicyException {
        var checked = Language.CONDITIONS.check(source);
        requireBoolean(checked.getResultType());
        List<String> facts = Reads.of("facts", checked);
        if (facts.size() != Reads.uses("facts", checked)) {
            throw new PolicyException("it must name each fact that it reads, as in facts.repo");
        }
        return new Requirement(
                checked,
                Language.CONDITIONS.plan(checked),
                facts.stream().distinct().toList());
    }

    /// Throws on an unknown argument, a wrong type, or an optional argument that is read without a guard.
    public void checkAgainst(ToolSchema schema) throws PolicyException {
        requireBoolean(Language.CONDITIONS.checkAgainst(checked, schema));
    }

    private static void requireBoolean(CelType type) throws PolicyException {
        if (type.kind() != CelKind.BOOL && type.kind() != CelKind.DYN) {
            throw new PolicyException("it gives " + type.name() + ", not true or false");
        }
    }

    /// The names of the facts that it reads.
    public List<String> facts() {
        return facts;
    }

    /// Whether it reads no fact, no claim, no other arguments than these and, unless `groups`, no group.
    public boolean readsOnly(Set<String> arguments, boolean groups) {
        return facts.isEmpty()
                && Reads.only("args", arguments, checked)
                && Reads.only("subject", groups ? Set.of("id", "groups") : Set.of("id"), checked);
    }

    /// Whether it can take long however small the arguments are.
    public boolean mayBeSlow() {
        return program.mayBeSlow() || !facts.isEmpty();
    }

    public boolean holds(CelVariableResolver variables) throws ExpressionFailedException {
        try {
            if (program.eval(variables) instanceof Boolean holds) {
                return holds;
            }
            throw new ExpressionFailedException("it gave neither true nor false");
        } catch (CelEvaluationException e) {
            throw new ExpressionFailedException(e);
        }
    }
}
