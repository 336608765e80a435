package dev.xokepoint.policy.cel;

import dev.cel.common.types.CelKind;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.xokepoint.policy.PolicyException;

/// A condition's compiled `require`. Thread-safe.
public final class Requirement {
    private final CelRuntime.Program program;

    private Requirement(CelRuntime.Program program) {
        this.program = program;
    }

    public static Requirement compile(String source) throws PolicyException {
        var checked = Language.CONDITIONS.check(source);
        CelKind kind = checked.getResultType().kind();
        if (kind != CelKind.BOOL && kind != CelKind.DYN) {
            throw new PolicyException("it gives " + checked.getResultType().name() + ", not true or false");
        }
        return new Requirement(Language.CONDITIONS.plan(checked));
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
