package dev.xokepoint.policy.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelEvaluationListener;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.xokepoint.policy.PolicyException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/// A program whose cost is bounded. CEL limits a loop's iterations and not what each one does, so in an
/// expression that loops, every value that is read also costs its size.
final class Bounded {
    private static final long BUDGET = 20_000_000;
    private static final int CHARACTERS_A_UNIT = 16;

    private final CelRuntime.Program program;
    private final int loops;

    Bounded(CelAbstractSyntaxTree checked, CelRuntime.Program program) throws PolicyException {
        this.program = program;
        List<CelExpr> nodes = CelNavigableAst.fromAst(checked)
                .getRoot()
                .allNodes()
                .map(CelNavigableExpr::expr)
                .toList();
        loops = (int) nodes.stream()
                .filter(node -> node.getKind() == CelExpr.ExprKind.Kind.COMPREHENSION)
                .count();
        for (CelExpr node : nodes) {
            var call = node.callOrDefault();
            // With two of the caller's values, the result could be the square of a request's size.
            boolean multiplies =
                    call.function().equals("replace") || call.function().equals("join");
            if (multiplies && call.args().stream().anyMatch(arg -> arg.getKind() != CelExpr.ExprKind.Kind.CONSTANT)) {
                throw new PolicyException(call.function() + " takes only values that are written out");
            }
        }
    }

    /// With more than one loop, even a small input can take milliseconds.
    boolean mayBeSlow() {
        return loops > 1;
    }

    Object eval(CelVariableResolver variables) throws CelEvaluationException, ExpressionFailedException {
        if (loops == 0) {
            return program.eval(variables);
        }
        var meter = new Meter();
        try {
            Object result = program.trace(variables, meter);
            if (meter.left >= 0) {
                return result;
            }
        } catch (CelEvaluationException | IllegalStateException e) {
            if (meter.left >= 0) {
                throw e;
            }
        }
        throw new ExpressionFailedException("it is too costly for these values");
    }

    @SuppressWarnings("Immutable") // One meter serves one evaluation, on one thread.
    private static final class Meter implements CelEvaluationListener {
        private long left = BUDGET;

        @Override
        public void callback(CelExpr node, Object value) {
            // A loop's growing result is passed on, not read. Its name starts with no letter.
            String name = node.identOrDefault().name();
            boolean read = name.isEmpty() ? Reads.at(node).isPresent() : Character.isLetter(name.charAt(0));
            left -= 1 + (read ? sizeOf(value) : 0);
            if (left < 0) {
                throw new IllegalStateException("Over budget");
            }
        }

        private static int sizeOf(Object value) {
            return switch (value) {
                case String text -> text.length() / CHARACTERS_A_UNIT;
                case Collection<?> list -> list.size();
                case Map<?, ?> map -> map.size();
                case null, default -> 0;
            };
        }
    }
}
