package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The body of a request, read as an entry of a configuration file is, so that both take the same values
/// and give the same advice.
public final class Request {
    private final Document document;
    private final Field body;

    private Request(Document document) {
        this.document = document;
        body = document.root();
    }

    public static Request of(byte[] json, String... fields) {
        try {
            // Written again, because YAML takes less than JSON does in the way of spacing.
            var request = new Request(
                    new Document("The request", Json.TRUSTED.read(json).toString()));
            request.body.has(List.of(fields));
            return request;
        } catch (MalformedJsonException e) {
            throw INVALID.because("The request cannot be read: " + e.getMessage() + ".");
        }
    }

    /// Call it after reading the values, and before using one.
    public void requireValid() {
        var faults = document.mistakes().stream().map(Mistake::message).toList();
        if (!faults.isEmpty()) {
            throw INVALID.because(String.join(" ", faults));
        }
    }

    public String text(String field) {
        return body.get(field).text().orElse("");
    }

    public List<String> texts(String field) {
        return body.get(field).texts();
    }

    public Map<String, String> textsByKey(String field) {
        Map<String, String> texts = new TreeMap<>();
        body.get(field)
                .entries()
                .forEach((key, value) -> texts.put(key, value.text().orElse("")));
        return texts;
    }

    public Optional<Boolean> flag(String field) {
        return body.get(field).flag();
    }

    public Optional<Long> positive(String field) {
        return body.get(field)
                .optional(text -> text.matches("[1-9][0-9]{0,8}")
                        ? Optional.empty()
                        : Optional.of("\"" + field + "\" must be a whole number from 1 to 999999999."))
                .map(Long::parseLong);
    }

    public Optional<Boolean> reportOnly() {
        return Configuration.reportOnly(body);
    }

    public @Nullable Instant expires() {
        return Configuration.expires(body);
    }

    public Item.Grant grant() {
        return Configuration.terms(body, text("agent"), text("server"), text("tool"));
    }
}
