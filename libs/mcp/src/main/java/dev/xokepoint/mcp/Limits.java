package dev.xokepoint.mcp;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Settings;

/// How much an agent or a server may send.
public record Limits(int maxRequestBytes, int maxMessageBytes, int maxJsonDepth, int maxTools) {
    public static final Limits DEFAULT = new Limits(4 << 20, 32 << 20, Json.DEFAULT_MAX_DEPTH, 5_000);

    public static Limits of(Settings settings) {
        return new Limits(
                settings.positive("MAX_REQUEST_BYTES", DEFAULT.maxRequestBytes),
                settings.positive("MAX_MESSAGE_BYTES", DEFAULT.maxMessageBytes),
                settings.positive("MAX_JSON_DEPTH", DEFAULT.maxJsonDepth),
                settings.positive("MAX_TOOLS", DEFAULT.maxTools));
    }
}
