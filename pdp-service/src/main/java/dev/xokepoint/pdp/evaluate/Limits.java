package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.json.Json;

/// What a call may hold. `json` enforces the depth.
public record Limits(Json json, int maxResources) {
    public static final int DEFAULT_MAX_RESOURCES = 1000;
}
