package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.pdp.policy.ReviewedTool;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.ExpressionFailedException;
import dev.xokepoint.policy.schema.Arguments;
import dev.xokepoint.proto.audit.v1.Resource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

final class Mappings {
    private Mappings() {}

    /// The resources that a call names.
    static List<Resource> resources(ReviewedTool tool, Arguments arguments, int max)
            throws InvalidArgumentsException, ExpressionFailedException, PolicyException {
        List<Resource> resources = new ArrayList<>(tool.mappings().size());
        for (ReviewedTool.Mapping mapping : tool.mappings()) {
            List<String> ids = mapping.ids().get().of(arguments.values());
            for (String id : ids.size() == 1 ? ids : new LinkedHashSet<>(ids)) {
                if (resources.size() == max) {
                    throw new InvalidArgumentsException("arguments name more than the limit of " + max + " resources");
                }
                resources.add(
                        Resource.newBuilder().setType(mapping.type()).setId(id).build());
            }
        }
        return resources;
    }
}
