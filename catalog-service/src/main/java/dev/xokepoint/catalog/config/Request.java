package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Words;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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
        return Values.textsByKey(body.get(field));
    }

    public Optional<Boolean> flag(String field) {
        return body.get(field).flag();
    }

    public Optional<Long> positive(String field) {
        return Values.positive(body.get(field), 999_999_999).map(Integer::longValue);
    }

    public Optional<String> optionalText(String field) {
        return Values.optionalText(body.get(field));
    }

    public AdminRole role() {
        return AdministratorEntries.role(body);
    }

    public @Nullable Instant expires() {
        return Values.expires(body);
    }

    public Optional<Boolean> reportOnly() {
        return AgentEntries.reportOnly(body);
    }

    /// A subject's or a group's. A name without a connection is at `local`.
    public static Item delegation(byte[] json, String... fields) {
        var request = of(json, fields);
        Optional<Item> delegation = AgentEntries.delegationOf(request.body, request.text("agent"));
        request.requireValid();
        return switch (delegation.orElseThrow()) {
            case Item.Delegation(var agent, var subject, var expires) ->
                new Item.Delegation(agent, Spelling.qualified(subject), expires);
            case Item.GroupDelegation(var agent, var group, var expires) ->
                new Item.GroupDelegation(agent, Spelling.qualified(group), expires);
            case Item other -> other;
        };
    }

    public static Item.Connection connection(byte[] json) {
        var request = of(json, SourceEntries.CONNECTION_KEYS.toArray(String[]::new));
        Item.Connection connection = SourceEntries.connectionOf(request.body);
        request.requireValid();
        return connection;
    }

    public static Item.Suspension suspension(byte[] json) {
        var request = of(json, "kind", "name");
        String kind = request.text("kind");
        String name = request.text("name");
        request.requireValid();
        return Stream.of(Item.Suspension.Target.values())
                .filter(target -> Words.of(target).equals(kind))
                .map(target -> new Item.Suspension(target, name))
                .findAny()
                .orElseThrow(() -> INVALID.because("\"kind\" must be subject, agent, server or tool."));
    }

    public static Item.Grant grant(byte[] json) {
        var request = of(json, "agent", "server", "tool", "resources", "conditions", "expires");
        Item.Grant grant = request.grant();
        request.requireValid();
        return grant;
    }

    public Item.Grant grant() {
        return AgentEntries.terms(body, text("agent"), text("server"), text("tool"));
    }
}
