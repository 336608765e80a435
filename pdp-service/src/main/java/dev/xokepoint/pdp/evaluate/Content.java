package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.pdp.policy.ReviewedTool;
import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.ExpressionFailedException;
import dev.xokepoint.policy.schema.Arguments;
import dev.xokepoint.policy.schema.ToolSchema;
import java.util.List;

/// The parts of an evaluation that look into a call's arguments. A replay has only some of those, and stands in.
public interface Content {
    Content WHOLE = new Content() {};

    default Arguments arguments(ToolSchema schema, Call call, Limits limits) throws InvalidArgumentsException {
        return schema.check(call.argumentsJson().toByteArray(), limits.json());
    }

    default List<String> ids(ReviewedTool.Mapping mapping, Arguments arguments)
            throws InvalidArgumentsException, ExpressionFailedException, PolicyException {
        return mapping.ids().get().of(arguments.values());
    }

    default List<Terms.Condition> conditions(Terms terms) {
        return terms.conditions();
    }
}
