package dev.xokepoint.catalog.items;

import org.jspecify.annotations.Nullable;

/// What a change does to one item. A change is a list of these, so it can be shown, replayed and reversed.
public record Edit(Key key, @Nullable Item before, @Nullable Item after) {}
