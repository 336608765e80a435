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

    /// The resources that a call names, in one list for each mapping.
    static List<List<Resource>> resources(ReviewedTool tool, Content content, Arguments arguments, int max)
            throws InvalidArgumentsException, ExpressionFailedException, PolicyException {
        List<List<Resource>> byMapping = new ArrayList<>(tool.mappings().size());
        int count = 0;
        for (ReviewedTool.Mapping mapping : tool.mappings()) {
            List<String> ids = content.ids(mapping, arguments);
            List<Resource> resources = new ArrayList<>(1);
            for (String id : ids.size() == 1 ? ids : new LinkedHashSet<>(ids)) {
                if (++count > max) {
                    throw new InvalidArgumentsException("arguments name more than the limit of " + max + " resources");
                }
                resources.add(
                        Resource.newBuilder().setType(mapping.type()).setId(id).build());
            }
            byMapping.add(resources);
        }
        return byMapping;
    }
}
