package dev.xokepoint.mcp.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A revision of MCP. The modern one has no handshake and no session; the others are legacy.
public enum Version {
    V2026_07_28("2026-07-28"),
    V2025_11_25("2025-11-25"),
    V2025_06_18("2025-06-18"),
    V2025_03_26("2025-03-26"),
    V2024_11_05("2024-11-05");

    /// What agents may speak, newest first. Servers may speak any.
    public static final List<Version> SERVED = List.of(V2026_07_28, V2025_11_25, V2025_06_18, V2025_03_26);

    private static final List<Version> ALL = List.of(values());

    private final String date;

    Version(String date) {
        this.date = date;
    }

    public static @Nullable Version of(String date) {
        for (Version version : ALL) {
            if (version.date.equals(date)) {
                return version;
            }
        }
        return null;
    }

    public String date() {
        return date;
    }

    public boolean isAtLeast(Version other) {
        return date.compareTo(other.date) >= 0;
    }

    public boolean isModern() {
        return this == V2026_07_28;
    }
}
