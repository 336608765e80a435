package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.Hints.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.catalog.review.Fetcher;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Typos;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.wire.Version;
import dev.xokepoint.proto.catalog.v1.Server.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Reads a lock file. It is strict JSON, as a server's answer is: YAML would take some numbers and texts for others.
public final class Lock {
    private static final int MAX_MISTAKES = 100;
    private static final List<Transport> TRANSPORTS =
            List.of(Transport.TRANSPORT_STREAMABLE_HTTP, Transport.TRANSPORT_HTTP_SSE);

    private final ItemMap items = new ItemMap();
    private final List<String> faults = new ArrayList<>();

    private Lock() {}

    /// For each server, a `Server` with its name and URL and a `Listing`; for each tool, a `Definition` and an
    /// approved `Review`, whose digests are computed here. Refuses with the mistakes that it finds.
    public static ItemMap read(String text) {
        var lock = new Lock();
        try {
            lock.file(Json.TRUSTED.read(text.replaceFirst("^\uFEFF", "").getBytes(UTF_8)));
        } catch (MalformedJsonException e) {
            lock.faults.add("It cannot be read: " + e.getMessage()
                    + ". A lock is JSON without comments, as written by: xokepoint lock");
        }
        if (!lock.faults.isEmpty()) {
            throw RefusedException.invalid(
                    "The lock",
                    lock.faults.stream()
                            .limit(MAX_MISTAKES)
                            .map(fault -> new Mistake(null, null, fault))
                            .toList());
        }
        return lock.items;
    }

    private void file(JsonNode file) {
        if (!has("The file", file, "apiVersion", "servers")) {
            return;
        }
        oneOf("The file", file, "apiVersion", List.of(Configuration.API_VERSION), Function.identity());
        if (isObject("\"servers\"", file.path("servers"))) {
            file.path("servers").forEachEntry(this::server);
        }
    }

    private void server(String name, JsonNode entry) {
        String where = "Server " + quote(name);
        if (!has(where, entry, "protocolVersion", "tools", "transport", "url")) {
            return;
        }
        var server = Item.Server.plain(name, entry.path("url").stringValue(""));
        Spelling.name("a server", name)
                .or(() -> Spelling.url(server.url()))
                .ifPresent(fault -> faults.add(where + ": " + fault));
        var listing = new Item.Listing(
                name,
                oneOf(where, entry, "transport", TRANSPORTS, Words::of),
                oneOf(where, entry, "protocolVersion", List.of(Version.values()), Version::date)
                        .date());
        add(server);
        add(listing);
        if (isObject(where + ": \"tools\"", entry.path("tools"))) {
            entry.path("tools").forEachEntry((tool, definition) -> tool(server, listing, tool, definition));
        }
    }

    private void tool(Item.Server server, Item.Listing listing, String name, JsonNode entry) {
        String where = "Tool " + quote(server.name() + "/" + name);
        if (!name.equals(entry.path("name").stringValue(null))) {
            faults.add(where + " needs a definition whose \"name\" is " + quote(name) + ".");
            return;
        }
        Item.Definition definition = Fetcher.definition(
                server, listing.transport(), Json.TRUSTED.mapper().writeValueAsBytes(entry));
        if (definition.problem() != null) {
            faults.add(where + " cannot be approved. " + definition.problem());
        }
        add(definition);
        add(new Item.Review(server.name(), name, definition.json(), definition.digest(), Item.Review.State.APPROVED));
    }

    /// The first choice stands in for a wrong value, so that the rest is checked.
    private <T> T oneOf(String where, JsonNode owner, String key, List<T> choices, Function<T, String> word) {
        Optional<T> chosen = choices.stream()
                .filter(choice -> word.apply(choice).equals(owner.path(key).stringValue("")))
                .findAny();
        if (chosen.isEmpty()) {
            faults.add(where + " needs " + quote(key) + " to be "
                    + String.join(" or ", choices.stream().map(word).toList()) + ".");
        }
        return chosen.orElse(choices.getFirst());
    }

    private boolean has(String where, JsonNode node, String... keys) {
        node.propertyNames().stream()
                .filter(key -> Stream.of(keys).noneMatch(key::equals))
                .forEach(key -> faults.add(
                        where + " has the unknown key " + quote(key) + "." + Typos.nearest(key, List.of(keys))));
        return isObject(where, node);
    }

    private boolean isObject(String what, JsonNode node) {
        if (!node.isObject()) {
            faults.add(what + (node.isMissingNode() ? " is missing or empty." : " must be a JSON object."));
        }
        return node.isObject();
    }

    private void add(Item item) {
        items.set(item.key(), item);
    }
}
