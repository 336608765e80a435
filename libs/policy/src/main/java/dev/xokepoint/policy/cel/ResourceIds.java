package dev.xokepoint.policy.cel;

import dev.cel.common.CelErrorCode;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// A mapping's compiled `id`. Thread-safe.
public final class ResourceIds {
    public static final int MAX_ID_LENGTH = 4096;

    private final CelRuntime.Program program;

    /// The arguments that the expression reads, to name them in a refusal.
    private final List<String> reads;

    private ResourceIds(CelRuntime.Program program, List<String> reads) {
        this.program = program;
        this.reads = reads;
    }

    public static ResourceIds compile(String source) throws PolicyException {
        var checked = Language.MAPPINGS.check(source);
        List<String> reads = CelNavigableAst.fromAst(checked)
                .getRoot()
                .allNodes()
                .map(CelNavigableExpr::expr)
                .filter(node -> node.getKind() == CelExpr.ExprKind.Kind.SELECT
                        && node.select().operand().identOrDefault().name().equals("args"))
                .map(node -> node.select().field())
                .distinct()
                .toList();
        return new ResourceIds(Language.MAPPINGS.plan(checked), reads);
    }

    /// Not empty, not overlong, and free of control characters and lone surrogates.
    public static boolean isValid(String id) {
        return !id.isEmpty()
                && id.length() <= MAX_ID_LENGTH
                && id.codePoints()
                        .noneMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
    }

    /// At least one id, each valid. A whole number serves as its digits.
    public List<String> of(Map<String, Object> args) throws InvalidArgumentsException, ExpressionFailedException {
        Object result;
        try {
            result = program.eval(Map.of("args", args));
        } catch (CelEvaluationException e) {
            if (e.getErrorCode() != CelErrorCode.ATTRIBUTE_NOT_FOUND) {
                throw new ExpressionFailedException(e);
            }
            List<String> absent =
                    reads.stream().filter(name -> !args.containsKey(name)).toList();
            throw new InvalidArgumentsException(
                    absent.isEmpty() ? "a part of " + named(reads) + " is missing" : named(absent) + " must be given");
        }
        List<String> ids = new ArrayList<>(1);
        for (Object item : result instanceof List<?> list ? list : List.of(result)) {
            String id = switch (item) {
                case String text -> text;
                case Long whole -> whole.toString();
                case Double number
                when number == Math.rint(number) && Math.abs(number) <= 0x1p53 -> Long.toString(number.longValue());
                case null, default -> "";
            };
            if (!isValid(id)) {
                throw new InvalidArgumentsException(named(reads) + " does not give a valid resource id");
            }
            ids.add(id);
        }
        if (ids.isEmpty()) {
            throw new InvalidArgumentsException(named(reads) + " names no resource");
        }
        return ids;
    }

    private static String named(List<String> arguments) {
        return arguments.isEmpty() ? "an argument" : "argument '" + String.join("', '", arguments) + "'";
    }
}
