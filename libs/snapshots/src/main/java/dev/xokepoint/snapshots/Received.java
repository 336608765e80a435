package dev.xokepoint.snapshots;

import dev.xokepoint.proto.catalog.v1.FollowResponse;
import dev.xokepoint.proto.catalog.v1.Part;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The parts that one stream has pushed.
final class Received {
    private final Map<String, Part> tools = new HashMap<>();
    private final Map<String, Part> others = new HashMap<>();

    /// Null once a tool has changed since.
    private @Nullable Snapshot last;

    Snapshot after(FollowResponse push) {
        for (String key : push.getRemovedList()) {
            others.remove(key);
            last = tools.remove(key) == null ? last : null;
        }
        push.getChangedMap().forEach((key, part) -> {
            (part.hasTool() ? tools : others).put(key, part);
            last = part.hasTool() ? null : last;
        });
        last = last == null
                ? new Snapshot(Stream.concat(tools.values().stream(), others.values().stream())
                        .toList())
                : last.withOnlyItsTools(others.values());
        return last;
    }
}
