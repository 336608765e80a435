package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.Hints.quote;

import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.items.Item;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Values that several kinds of entry have.
final class Values {
    // Stand-ins for values that are missing, which has been reported. They keep the rest checked.
    static final String NO_NAME = "unnamed";
    private static final String NO_URL = "https://missing.invalid";

    private static final Pattern DURATION = Pattern.compile("([1-9][0-9]{0,8})(ms|s|m|h)");

    private Values() {}

    static String name(Field entry) {
        return entry.get("name").text().orElse(NO_NAME);
    }

    static String url(Field url) {
        return url.text().orElse(NO_URL);
    }

    static boolean enabled(Field entry) {
        return entry.get("enabled").flag().orElse(true);
    }

    static Optional<String> optionalText(Field text) {
        return text.optional(_ -> Optional.empty());
    }

    static Map<String, String> textsByKey(Field map) {
        Map<String, String> texts = new TreeMap<>();
        map.entries().forEach((key, value) -> value.text().ifPresent(text -> texts.put(key, text)));
        return texts;
    }

    static Optional<Integer> positive(Field number, int max) {
        return number.optional(text -> Spelling.unless(
                        text.matches("[1-9][0-9]{0,8}") && Integer.parseInt(text) <= max,
                        number.label() + " must be a whole number from 1 to " + max + "."))
                .map(Integer::parseInt);
    }

    static @Nullable Instant expires(Field owner) {
        return owner.get("expires")
                .optional(Spelling::time)
                .map(Spelling::instant)
                .orElse(null);
    }

    static Optional<Duration> duration(Field limit, Duration max) {
        return limit.optional(text -> Spelling.unless(
                        duration(text).filter(time -> time.compareTo(max) <= 0).isPresent(),
                        quote(text) + " is not a time from 1ms to " + Spelling.words(max)
                                + ", such as 500ms, 2s or 5m."))
                .flatMap(Values::duration);
    }

    private static Optional<Duration> duration(String text) {
        var parts = DURATION.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        long count = Long.parseLong(parts.group(1));
        return Optional.of(
                switch (parts.group(2)) {
                    case "ms" -> Duration.ofMillis(count);
                    case "s" -> Duration.ofSeconds(count);
                    case "m" -> Duration.ofMinutes(count);
                    default -> Duration.ofHours(count);
                });
    }

    static Item.@Nullable Users users(Field owner) {
        Field list = owner.get("users");
        return list.isPresent() ? listed(list, "Leave it out, or set enabled: false.") : null;
    }

    /// Subjects and groups. `advice` is for an empty list.
    static Item.Users listed(Field list, String advice) {
        var users = new Item.Users(new TreeSet<>(), new TreeSet<>());
        List<Field> entries = list.list();
        if (entries.isEmpty()) {
            list.mistake("Empty " + list.label() + " could mean everybody or nobody. " + advice);
        }
        for (Field entry : entries) {
            if (entry.has(List.of("subject", "group")) && namesOne(entry)) {
                optionalText(entry.get("subject"))
                        .ifPresent(subject -> users.subjects().add(subject));
                optionalText(entry.get("group"))
                        .ifPresent(group -> users.groups().add(group));
            }
        }
        return users;
    }

    /// Checks that an entry has a subject or a group.
    static boolean namesOne(Field entry) {
        boolean one = entry.get("subject").isPresent() != entry.get("group").isPresent();
        if (!one) {
            entry.mistake(entry.label() + " needs either a subject or a group.");
        }
        return one;
    }
}
