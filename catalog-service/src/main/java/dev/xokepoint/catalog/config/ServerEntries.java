package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.config.Values.NO_NAME;

import dev.xokepoint.catalog.items.Item;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads `servers`.
record ServerEntries(Configuration file) {
    private static final Duration MAX_LIMIT = Duration.ofHours(24);

    void server(Field server) {
        if (!server.has(List.of("name", "url", "enabled", "auth", "users", "recordArgs", "limits", "tools"))) {
            return;
        }
        String name = Values.name(server);
        Field limits = server.get("limits");
        limits.has(List.of("idle", "total"));
        file.add(
                server,
                new Item.Server(
                        name,
                        Values.url(server.get("url")),
                        Values.enabled(server),
                        server.get("recordArgs").texts().stream()
                                .distinct()
                                .sorted()
                                .toList(),
                        Values.duration(limits.get("idle"), MAX_LIMIT).orElse(Item.Server.DEFAULT_IDLE),
                        Values.duration(limits.get("total"), MAX_LIMIT).orElse(Item.Server.DEFAULT_TOTAL),
                        AuthEntries.ofServer(server),
                        Values.users(server)));
        server.get("tools").entries().forEach((tool, settings) -> tool(name, tool, settings));
    }

    private void tool(String server, String name, Field tool) {
        if (!tool.isEmpty()) {
            tool.has(List.of("enabled", "users", "resources"));
        }
        List<Item.Mapping> mappings = new ArrayList<>();
        for (Field mapping : tool.get("resources").list()) {
            if (mapping.has(List.of("type", "id", "subjectCheck"))) {
                mappings.add(new Item.Mapping(
                        mapping.get("type").text().orElse(NO_NAME),
                        mapping.get("id").text().orElse("'id'"),
                        subjectCheck(mapping.get("subjectCheck"))));
            }
        }
        file.add(tool, new Item.Tool(server, name, Values.enabled(tool), mappings, Values.users(tool)));
    }

    private static Item.@Nullable SubjectCheck subjectCheck(Field check) {
        if (!check.has(List.of("store", "relation"))) {
            return null;
        }
        String relation = check.get("relation").text().orElse(NO_NAME);
        return check.get("store")
                .text()
                .map(store -> new Item.SubjectCheck(store, relation))
                .orElse(null);
    }
}
