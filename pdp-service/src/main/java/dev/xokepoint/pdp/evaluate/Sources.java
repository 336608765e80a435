package dev.xokepoint.pdp.evaluate;

import java.util.concurrent.Executor;

/// Where an evaluation gets its answers. `resume` runs the steps that had to wait for some.
public record Sources(Relations relations, Outside outside, Executor resume) {}
