package dev.xokepoint.policy.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelErrorCode;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.runtime.CelEvaluationException;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.schema.ToolSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// A mapping's compiled `id`. Thread-safe.
public final class ResourceIds {
    public static final int MAX_ID_LENGTH = 4096;

    private final CelAbstractSyntaxTree checked;
    private final Bounded program;

    /// The arguments that the expression reads, to name them in a refusal.
    private final List<String> reads;

    private ResourceIds(CelAbstractSyntaxTree checked, Bounded program) {
        this.checked = checked;
        this.program = program;
        reads = Reads.of("args", checked).stream().distinct().toList();
    }

    public static ResourceIds compile(String source) throws PolicyException {
        var checked = Language.MAPPINGS.check(source);
        return new ResourceIds(checked, Language.MAPPINGS.plan(checked));
    }

    /// Throws on an unknown argument or a wrong type. One that is missing from a call is that call's fault.
    public void checkAgainst(ToolSchema schema) throws PolicyException {
        CelType type = Language.MAPPINGS.checkAgainst(checked, schema);
        CelKind kind = (type instanceof ListType list ? list.elemType() : type).kind();
        if (!Set.of(CelKind.STRING, CelKind.INT, CelKind.DOUBLE, CelKind.DYN).contains(kind)) {
            throw new PolicyException("it gives " + type.name() + ", not an id or a list of ids");
        }
    }

    public boolean readsOnly(Set<String> arguments) {
        return Reads.only("args", arguments, checked);
    }

    /// Not empty, not overlong, and free of control characters and lone surrogates.
    public static boolean isValid(String id) {
        return id.length() <= MAX_ID_LENGTH && !Scalars.text(id).isEmpty();
    }

    /// At least one id, each valid. A whole number serves as its digits.
    public List<String> of(Map<String, Object> args) throws InvalidArgumentsException, ExpressionFailedException {
        Object result;
        try {
            result = program.eval(name -> name.equals("args") ? Optional.of(args) : Optional.empty());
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
            String id = Scalars.text(item);
            if (id.isEmpty() || id.length() > MAX_ID_LENGTH) {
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
