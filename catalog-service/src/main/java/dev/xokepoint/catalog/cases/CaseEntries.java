package dev.xokepoint.catalog.cases;

import dev.xokepoint.catalog.change.Rules;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.config.Field;
import dev.xokepoint.catalog.config.JsonValues;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/// Reads the entries of `cases`, and checks their names against the policy.
final class CaseEntries {
    private static final List<String> INHERITED = List.of(
            "subject",
            "groups",
            "claims",
            "agent",
            "server",
            "tool",
            "arguments",
            "facts",
            "stores",
            "unavailable",
            "time");
    private static final List<String> KEYS = Stream.concat(Stream.of("name", "expect", "reason"), INHERITED.stream())
            .toList();

    private final Items items;
    private final Rules rules;
    private final Field defaults;
    private final Instant now;

    CaseEntries(Items items, Field defaults, Instant now) {
        this.items = items;
        this.defaults = defaults;
        this.now = now;
        rules = new Rules(items);
        defaults.has(INHERITED);
    }

    /// What it gives for an entry with mistakes is not for use.
    Optional<Case> read(Field entry) {
        if (!entry.has(KEYS)) {
            return Optional.empty();
        }
        Function<String, Field> field = key ->
                entry.get(key).isPresent() || !defaults.get(key).isPresent() ? entry.get(key) : defaults.get(key);
        Case.Expected expected = Expectations.read(entry);
        var names = new Names(expected.reason(), new ArrayList<>());
        String agent = names.read(
                field.apply("agent"), Reason.REASON_UNKNOWN_AGENT, name -> Hints.missing(items, Kind.AGENT, name));
        String server = names.read(
                field.apply("server"), Reason.REASON_UNKNOWN_SERVER, name -> Hints.missing(items, Kind.SERVER, name));
        String tool = names.read(
                field.apply("tool"),
                Reason.REASON_TOOL_NOT_APPROVED,
                name -> items.server(server) == null || items.review(server, name) != null
                        ? Optional.empty()
                        : Optional.of("In the lock: " + Hints.unlisted(items, server, name)));
        return Optional.of(new Case(
                entry.get("name").text().orElse(""),
                entry.line(),
                who(field, agent),
                server,
                tool,
                JsonValues.object(field.apply("arguments")),
                new AnswerEntries(items).read(field.apply("facts"), field.apply("stores"), field.apply("unavailable")),
                field.apply("time")
                        .optional(Spelling::time)
                        .map(Spelling::instant)
                        .orElse(now),
                expected,
                names.notes()));
    }

    private Case.Who who(Function<String, Field> field, String agent) {
        Optional<String> subject = required(field.apply("subject"), name -> rules.qualified("subject", name));
        List<String> groups = field.apply("groups").list().stream()
                .flatMap(entry -> required(
                        entry,
                        group -> rules.qualified("group", group)
                                .or(() -> subject.flatMap(id -> Spelling.groupInToken(group, id))))
                        .stream())
                .toList();
        return new Case.Who(subject.orElse(""), groups, JsonValues.object(field.apply("claims")), agent);
    }

    private static Optional<String> required(Field field, Function<String, Optional<String>> check) {
        return field.text().flatMap(_ -> field.optional(check));
    }

    /// An unknown name is a mistake, unless the case expects to be refused for just that.
    private record Names(Reason expected, List<String> notes) {
        String read(Field field, Reason ifUnknown, Function<String, Optional<String>> unknown) {
            Optional<String> name = field.text();
            name.flatMap(unknown).ifPresent(fault -> {
                if (expected == ifUnknown) {
                    notes.add(fault);
                } else {
                    field.mistake(fault + " A case that means this needs \"reason: " + Words.of(ifUnknown) + "\".");
                }
            });
            return name.orElse("");
        }
    }
}
