package dev.xokepoint.cli.process;

import java.util.List;
import java.util.Map;

/// What to run as a child. It gets this environment and PATH, and nothing else of ours.
///
/// @param name names the child in messages, and its log
/// @param stopSignal asks it to stop, as `kill -s` spells it
public record Program(String name, List<String> command, Map<String, String> environment, String stopSignal) {}
