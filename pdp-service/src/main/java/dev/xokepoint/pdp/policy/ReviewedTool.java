package dev.xokepoint.pdp.policy;

import dev.xokepoint.policy.Compiled;
import dev.xokepoint.policy.cel.Programs;
import dev.xokepoint.policy.cel.ResourceIds;
import dev.xokepoint.policy.schema.ToolSchema;
import dev.xokepoint.proto.catalog.v1.Tool;
import java.util.List;

public record ReviewedTool(Tool tool, Compiled<ToolSchema> schema, List<Mapping> mappings) {
    public record Mapping(String type, Compiled<ResourceIds> ids) {}

    static ReviewedTool compile(Tool tool, Programs programs) {
        return new ReviewedTool(
                tool,
                Compiled.of(() -> ToolSchema.compile(tool.getDefinitionJson().toByteArray())),
                tool.getMappingsList().stream()
                        .map(mapping -> new Mapping(mapping.getType(), programs.mapping(mapping.getId())))
                        .toList());
    }
}
