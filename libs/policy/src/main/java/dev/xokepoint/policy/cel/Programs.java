package dev.xokepoint.policy.cel;

import dev.xokepoint.policy.Compiled;
import java.util.HashMap;
import java.util.Map;

/// Compiles each text once, since many tools and grants repeat an expression.
public final class Programs {
    private final Map<String, Compiled<ResourceIds>> mappings = new HashMap<>();
    private final Map<String, Compiled<Requirement>> conditions = new HashMap<>();

    public Compiled<ResourceIds> mapping(String source) {
        return mappings.computeIfAbsent(source, _ -> Compiled.of(() -> ResourceIds.compile(source)));
    }

    public Compiled<Requirement> condition(String source) {
        return conditions.computeIfAbsent(source, _ -> Compiled.of(() -> Requirement.compile(source)));
    }
}
