package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Settings;

/// What a call may hold. `json` enforces the depth.
public record Limits(Json json, int maxResources) {
    private static final int DEFAULT_MAX_RESOURCES = 1000;

    public static Limits of(Settings settings) {
        return new Limits(
                new Json(settings.positive("MAX_JSON_DEPTH", Json.DEFAULT_MAX_DEPTH)),
                settings.positive("MAX_RESOURCES", DEFAULT_MAX_RESOURCES));
    }
}
