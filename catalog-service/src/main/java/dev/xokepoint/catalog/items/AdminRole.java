package dev.xokepoint.catalog.items;

import dev.xokepoint.kit.Words;
import java.util.Optional;
import java.util.stream.Stream;

/// What an administrator may do. Each role includes those before it. Their names are a stored format.
public enum AdminRole {
    /// Reads the policy and its history.
    VIEWER,
    /// Also reads records, and suspends.
    RESPONDER,
    ADMIN;

    public static Optional<AdminRole> named(String word) {
        return Stream.of(values()).filter(role -> Words.of(role).equals(word)).findAny();
    }

    public boolean includes(AdminRole other) {
        return compareTo(other) >= 0;
    }
}
