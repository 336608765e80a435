package dev.xokepoint.catalog.explain;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;

/// Where a trace can be looked at.
public final class TraceUrl {
    private static final String SETTING = "TRACE_URL";
    private static final String ID = "{traceId}";

    private final String pattern;

    public TraceUrl(Settings settings) {
        pattern = settings.find(SETTING).orElse("");
        if (!pattern.isEmpty() && !(pattern.matches("https?://\\S+") && pattern.contains(ID))) {
            throw new StartException(
                    Settings.PREFIX + SETTING + " must look like https://jaeger.example.com/trace/" + ID + ".");
        }
    }

    /// Empty without the setting, or a trace.
    public String of(String traceId) {
        return traceId.matches("[0-9a-f]{32}") ? pattern.replace(ID, traceId) : "";
    }
}
