package dev.xokepoint.catalog.cases;

import dev.xokepoint.catalog.config.Field;
import dev.xokepoint.catalog.config.JsonValues;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/// Reads a case's `facts`, `stores` and `unavailable`.
record AnswerEntries(Items items) {
    Case.Answers read(Field facts, Field stores, Field unavailable) {
        Map<String, JsonNode> values = new HashMap<>();
        known(facts, Kind.FACT).forEach((name, value) -> values.put(name, JsonValues.of(value)));
        Map<Case.Check, Boolean> checks = new HashMap<>();
        known(stores, Kind.STORE).forEach((store, relations) -> checks(store, relations, checks));
        unavailable.has(List.of("facts", "stores"));
        return new Case.Answers(
                values,
                checks,
                names(unavailable.get("facts"), Kind.FACT),
                names(unavailable.get("stores"), Kind.STORE));
    }

    private static void checks(String store, Field relations, Map<Case.Check, Boolean> checks) {
        for (var relation : relations.entries().entrySet()) {
            for (var object : relation.getValue().entries().entrySet()) {
                var check = new Case.Check(store, relation.getKey(), object.getKey());
                object.getValue().flag().ifPresent(holds -> checks.put(check, holds));
            }
        }
    }

    private Map<String, Field> known(Field map, Kind kind) {
        Map<String, Field> entries = map.entries();
        entries.forEach((name, value) -> Hints.missing(items, kind, name).ifPresent(value::mistake));
        return entries;
    }

    private Set<String> names(Field list, Kind kind) {
        return list.list().stream()
                .flatMap(entry -> entry.optional(name -> Hints.missing(items, kind, name)).stream())
                .collect(Collectors.toSet());
    }
}
