package dev.xokepoint.catalog.cases;

import static dev.xokepoint.catalog.refusal.Hints.quote;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.config.Document;
import dev.xokepoint.catalog.config.Field;
import dev.xokepoint.catalog.offline.Unapplied;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// A file of cases. It is read in two goes, because it names the policy that its cases are checked against.
public final class CasesFile {
    private final Document document;
    private final Field file;

    public CasesFile(String text) {
        document = new Document("The cases file", text);
        file = document.root();
        if (!file.get("cases").isPresent()
                && Stream.of("apiVersion", "servers", "agents", "connections")
                        .anyMatch(key -> file.get(key).isPresent())) {
            throw INVALID.because("This looks like a configuration or a lock, and has no \"cases\". Give the file of"
                    + " cases with -f, and the configuration with --config. For an example: xokepoint help test");
        }
        file.has(List.of("configuration", "lock", "publicUrl", "defaults", "cases"));
    }

    public String configuration() {
        return path("configuration").orElse("xokepoint.yaml");
    }

    public String lock() {
        return path("lock").orElse("xokepoint.lock");
    }

    private Optional<String> path(String key) {
        return file.get(key).optional(path -> Spelling.id("a file's name", path));
    }

    public String publicUrl() {
        return file.get("publicUrl")
                .optional(Spelling::url)
                .orElse("http://127.0.0.1:8080")
                .replaceFirst("/$", "");
    }

    /// Refuses with the mistakes that have been found so far.
    public void requireNoMistake() {
        document.requireNoMistake();
    }

    /// Refuses with all of the file's mistakes. `now` is the time of a case that gives none.
    public List<Case> cases(Unapplied policy, Instant now) {
        Field list = file.get("cases");
        var reader = new CaseEntries(policy.items(), file.get("defaults"), now);
        List<Field> entries = list.list();
        if (entries.isEmpty()) {
            list.mistake("There is no case, so nothing would be tested. List at least one under \"cases\".");
        }
        List<Case> cases = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Field entry : entries) {
            reader.read(entry).ifPresent(cases::add);
            if (entry.isMap()) {
                Field name = entry.get("name");
                name.text()
                        .filter(text -> !names.add(text))
                        .ifPresent(text -> name.mistake("Two cases are named " + quote(text) + "."));
            }
        }
        requireNoMistake();
        return cases;
    }
}
