package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.Hints.quote;

import dev.xokepoint.catalog.change.Rules;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads a configuration file into items, and reports all of its mistakes at once.
final class Configuration {
    private static final String API_VERSION = "xokepoint/v1";
    private static final Pattern DURATION = Pattern.compile("([1-9][0-9]{0,8})(ms|s|m|h)");
    private static final Duration MAX_LIMIT = Duration.ofHours(24);

    // Stand-ins for values that are missing, which has been reported. They keep the rest checked.
    private static final String NO_NAME = "unnamed";
    private static final String NO_URL = "https://missing.invalid";

    private final ItemMap items = new ItemMap();
    private final Map<Key, Field> origins = new LinkedHashMap<>();

    private Configuration() {}

    static ItemMap read(String text) {
        var document = new Document("The configuration", text);
        var configuration = new Configuration();
        configuration.file(document.root());
        document.requireNoMistake();
        return configuration.items;
    }

    private void file(Field file) {
        if (!file.has(List.of("apiVersion", "servers", "agents"), "connections", "stores", "facts")) {
            return;
        }
        if (!file.get("apiVersion").is(API_VERSION)) {
            file.get("apiVersion").mistake("The file needs \"apiVersion: " + API_VERSION + "\".");
        }
        file.get("servers").list().forEach(this::server);
        file.get("agents").list().forEach(this::agent);
        var rules = new Rules(items);
        for (Item item : items.all()) {
            Field origin = origins.getOrDefault(item.key(), file);
            rules.flawsOf(item).forEach(flaw -> origin.at(flaw.path()).mistake(flaw.message()));
        }
    }

    private void server(Field server) {
        if (!server.has(List.of("name", "url", "enabled", "recordArgs", "limits", "tools"), "auth", "users")) {
            return;
        }
        String name = server.get("name").text().orElse(NO_NAME);
        Field limits = server.get("limits");
        limits.has(List.of("idle", "total"));
        add(
                server,
                new Item.Server(
                        name,
                        server.get("url").text().orElse(NO_URL),
                        server.get("enabled").flag().orElse(true),
                        server.get("recordArgs").texts().stream()
                                .distinct()
                                .sorted()
                                .toList(),
                        limit(limits.get("idle")).orElse(Item.Server.DEFAULT_IDLE),
                        limit(limits.get("total")).orElse(Item.Server.DEFAULT_TOTAL)));
        server.get("tools").entries().forEach((tool, settings) -> tool(name, tool, settings));
    }

    private void tool(String server, String name, Field tool) {
        if (!tool.isEmpty()) {
            tool.has(List.of("enabled", "resources"), "users");
        }
        List<Item.Mapping> mappings = new ArrayList<>();
        for (Field mapping : tool.get("resources").list()) {
            if (mapping.has(List.of("type", "id"), "subjectCheck")) {
                mappings.add(new Item.Mapping(
                        mapping.get("type").text().orElse(NO_NAME),
                        mapping.get("id").text().orElse("'id'")));
            }
        }
        add(tool, new Item.Tool(server, name, tool.get("enabled").flag().orElse(true), mappings));
    }

    private void agent(Field agent) {
        if (!agent.has(
                List.of("name", "mode", "enabled", "clients", "delegations", "grants"), "listUngranted", "consent")) {
            return;
        }
        String name = agent.get("name").text().orElse(NO_NAME);
        Map<String, String> clients = new TreeMap<>();
        agent.get("clients")
                .entries()
                .forEach((connection, id) -> id.text().ifPresent(text -> clients.put(connection, text)));
        add(
                agent,
                new Item.Agent(
                        name,
                        agent.get("enabled").flag().orElse(true),
                        reportOnly(agent).orElse(false),
                        clients));
        agent.get("delegations").list().forEach(delegation -> delegation(name, delegation));
        agent.get("grants").list().forEach(grant -> grants(name, grant));
    }

    private void delegation(String agent, Field delegation) {
        if (delegation.has(List.of("subject", "expires"), "group")
                && !delegation.get("group").isPresent()) {
            Instant expires = expires(delegation);
            delegation
                    .get("subject")
                    .text()
                    .ifPresent(subject -> add(delegation, new Item.Delegation(agent, subject, expires)));
        }
    }

    private void grants(String agent, Field grant) {
        if (!grant.has(List.of("server", "tools", "resources", "conditions", "expires"))) {
            return;
        }
        Optional<String> server = grant.get("server").text();
        Item.Grant terms = terms(grant, agent, server.orElse(NO_NAME), NO_NAME);
        Field tools = grant.get("tools");
        if (tools.isEmpty()) {
            tools.mistake("A grant needs \"tools\", such as [create_issue].");
        }
        for (Field entry : tools.list()) {
            entry.text()
                    .filter(_ -> server.isPresent())
                    .ifPresent(tool -> add(
                            grant,
                            new Item.Grant(
                                    agent,
                                    terms.server(),
                                    tool,
                                    terms.resources(),
                                    terms.conditions(),
                                    terms.expires())));
        }
    }

    /// Reads the resources, conditions and expiry of a grant.
    static Item.Grant terms(Field grant, String agent, String server, String tool) {
        var resources = new TreeMap<String, Item.Resources>();
        grant.get("resources").entries().forEach((type, ids) -> resources.put(type, resources(ids)));
        List<Item.Condition> conditions = new ArrayList<>();
        for (Field condition : grant.get("conditions").list()) {
            if (condition.has(List.of("name", "require"))) {
                conditions.add(new Item.Condition(
                        condition.get("name").text().orElse(NO_NAME),
                        condition.get("require").text().orElse("true")));
            }
        }
        return new Item.Grant(agent, server, tool, resources, conditions, expires(grant));
    }

    private static Item.Resources resources(Field ids) {
        if (ids.is(Spelling.ANY)) {
            return Item.Resources.ANY;
        }
        List<String> listed = new ArrayList<>();
        for (Field id : ids.isMap() ? List.of(ids) : ids.list()) {
            if (id.get("under").isPresent()) {
                id.has(List.of(), "under");
            } else if (id == ids) {
                id.mistake("Resources are a list of ids, or any.");
            } else {
                id.text().ifPresent(listed::add);
            }
        }
        return Item.Resources.of(listed);
    }

    static Optional<Boolean> reportOnly(Field agent) {
        return agent.get("mode").optional(Spelling::mode).map(Spelling.REPORT_ONLY::equals);
    }

    static @Nullable Instant expires(Field owner) {
        return owner.get("expires")
                .optional(Spelling::time)
                .map(Spelling::instant)
                .orElse(null);
    }

    private static Optional<Duration> limit(Field limit) {
        return limit.optional(text -> duration(text).isPresent()
                        ? Optional.empty()
                        : Optional.of(quote(text) + " is not a time from 1ms to 24h, such as 30s or 5m."))
                .flatMap(Configuration::duration);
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
                        })
                .filter(duration -> duration.compareTo(MAX_LIMIT) <= 0);
    }

    private void add(Field origin, Item item) {
        if (origins.putIfAbsent(item.key(), origin) == null) {
            items.set(item.key(), item);
        } else {
            origin.mistake("The " + item.key() + " is given twice.");
        }
    }
}
