package dev.xokepoint.snapshots;

import org.jspecify.annotations.Nullable;

/// What the catalog has pushed so far.
public interface Pushes<T> {
    /// Null until the first snapshot has arrived.
    Follower.@Nullable Held<T> held();

    /// Whether a newer snapshot can arrive at all.
    boolean connected();
}
