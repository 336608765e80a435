package dev.xokepoint.policy.relations;

import dev.xokepoint.proto.catalog.v1.Fence;
import java.util.regex.Pattern;

/// The fence as a tuple. Reading [#OBJECT] and [#RELATION] finds it, whatever its serial.
public final class Fences {
    public static final String OBJECT = "catalog:policy";
    public static final String RELATION = "live";

    /// Added by a store's first Write and never removed, so that this Write cannot land twice.
    public static final Relation MARKER = new Relation("revision:first", "marker", OBJECT);

    private static final Pattern USER = Pattern.compile("revision:(\\d{1,18})\\.(\\d{1,18})\\.(un)?settled");

    private Fences() {}

    public static Relation relation(Fence fence) {
        String state = fence.getSettled() ? "settled" : "unsettled";
        return new Relation(
                "revision:" + fence.getSerial() + "." + fence.getSnapshot() + "." + state, RELATION, OBJECT);
    }

    /// Reads the user of the fence's tuple.
    ///
    /// @throws IllegalArgumentException if the catalog did not write it
    public static Fence parse(String user) {
        var parts = USER.matcher(user);
        if (!parts.matches()) {
            throw new IllegalArgumentException("The store holds a fence that the catalog did not write");
        }
        return Fence.newBuilder()
                .setSerial(Long.parseLong(parts.group(1)))
                .setSnapshot(Long.parseLong(parts.group(2)))
                .setSettled(parts.group(3) == null)
                .build();
    }
}
