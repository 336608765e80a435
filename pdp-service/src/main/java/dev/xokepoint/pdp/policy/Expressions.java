package dev.xokepoint.pdp.policy;

import dev.xokepoint.policy.cel.Requirement;
import dev.xokepoint.policy.cel.ResourceIds;
import java.util.HashMap;
import java.util.Map;

/// Compiles each text once for a snapshot, since many tools and grants repeat an expression.
final class Expressions {
    private final Map<String, Compiled<ResourceIds>> mappings = new HashMap<>();
    private final Map<String, Compiled<Requirement>> conditions = new HashMap<>();

    Compiled<ResourceIds> mapping(String source) {
        return mappings.computeIfAbsent(source, _ -> Compiled.of(() -> ResourceIds.compile(source)));
    }

    Compiled<Requirement> condition(String source) {
        return conditions.computeIfAbsent(source, _ -> Compiled.of(() -> Requirement.compile(source)));
    }
}
