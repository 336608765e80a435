package dev.xokepoint.console.overview;

import dev.xokepoint.catalog.explain.Range;
import java.util.List;

/// What the catalog alone knows. The page asks for the rest, so that no other part can delay it.
///
/// @param all in the query, to see more of the inbox
public record Overview(List<Line> held, List<Line> waiting, List<FirstStep> firstSteps, Range range, String all) {}
