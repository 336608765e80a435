package dev.xokepoint.cli.backup;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/// What a backup holds. It is stored as JSON under its components' names: add components, and never rename one.
///
/// @param schemas by their service's name
/// @param months that the trail has a partition for
/// @param files of a data folder, by name, that hold no secret
record Manifest(Instant backedUp, List<Part> schemas, List<String> months, Map<String, String> files) {
    /// `sequences` has the last value of each that was used.
    record Part(String name, int version, List<Table> tables, Map<String, Long> sequences) {}

    record Table(String name, List<String> columns) {
        String in(String schema) {
            return quote(schema) + "." + quote(name);
        }

        String columnList() {
            return columns.stream().map(Manifest::quote).collect(joining(", "));
        }
    }

    static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
