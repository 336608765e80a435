package dev.xokepoint.catalog.change;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.catalog.items.Item;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// An item's settings in words, under the names that a configuration file gives them.
public final class Traits {
    private static final String NONE = "none";

    private Traits() {}

    /// The settings that differ, each with its value before and after.
    public record Difference(String name, String before, String after) {}

    /// Something new is compared with what it would be if nothing were set.
    public static List<Difference> between(@Nullable Item before, Item after) {
        Map<String, String> was = of(before == null ? blank(after) : before);
        return of(after).entrySet().stream()
                .map(now -> new Difference(now.getKey(), was.getOrDefault(now.getKey(), NONE), now.getValue()))
                .filter(difference -> !difference.before().equals(difference.after()))
                .toList();
    }

    private static Item blank(Item item) {
        return switch (item) {
            case Item.Server server -> Item.Server.plain(server.name(), "");
            case Item.Tool tool -> Item.Tool.plain(tool.server(), tool.name());
            case Item.Agent agent -> Item.Agent.plain(agent.name());
            case Item.Delegation delegation -> new Item.Delegation(delegation.agent(), delegation.subject(), null);
            case Item.Grant grant -> Item.Grant.plain(grant.agent(), grant.server(), grant.tool());
            default -> item;
        };
    }

    private static Map<String, String> of(Item item) {
        Map<String, String> traits = new LinkedHashMap<>();
        switch (item) {
            case Item.Server server -> {
                traits.put("url", server.url());
                traits.put("enabled", String.valueOf(server.enabled()));
                traits.put("recordArgs", server.recordArgs().toString());
                traits.put("limits.idle", words(server.idle()));
                traits.put("limits.total", words(server.total()));
            }
            case Item.Tool tool -> {
                traits.put("enabled", String.valueOf(tool.enabled()));
                traits.put(
                        "resources",
                        tool.mappings().stream()
                                .map(m -> m.type() + " = " + m.id())
                                .collect(joining(", ")));
            }
            case Item.Agent agent -> {
                traits.put("enabled", String.valueOf(agent.enabled()));
                traits.put("mode", agent.reportOnly() ? Spelling.REPORT_ONLY : Spelling.ENFORCE);
                traits.put("clients", new TreeMap<>(agent.clients()).toString());
            }
            case Item.Delegation delegation -> traits.put("expires", Objects.toString(delegation.expires(), "never"));
            case Item.Grant grant -> {
                traits.put(
                        "resources",
                        grant.resources().entrySet().stream()
                                .map(type -> type.getKey() + " "
                                        + (type.getValue().any()
                                                ? Spelling.ANY
                                                : type.getValue().ids()))
                                .collect(joining(", ")));
                traits.put(
                        "conditions",
                        grant.conditions().stream()
                                .map(c -> c.name() + " (" + c.require() + ")")
                                .collect(joining(", ")));
                traits.put("expires", Objects.toString(grant.expires(), "never"));
            }
            default -> {}
        }
        traits.replaceAll((_, value) -> value.isEmpty() ? NONE : value);
        return traits;
    }

    private static String words(Duration limit) {
        return limit.toMillisPart() == 0 ? limit.toSeconds() + "s" : limit.toMillis() + "ms";
    }
}
