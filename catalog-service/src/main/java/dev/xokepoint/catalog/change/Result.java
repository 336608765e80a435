package dev.xokepoint.catalog.change;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A change that is in force. `change` is its number, or null if there was nothing to do.
public record Result(@Nullable Long change, List<Step> steps, List<String> warnings) {}
