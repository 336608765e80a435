package dev.xokepoint.catalog.refusal;

import org.jspecify.annotations.Nullable;

/// Something wrong in a policy. It has a position, counted from 1, if it is in a file.
public record Mistake(@Nullable Integer line, @Nullable Integer column, String message) {}
