package dev.xokepoint.e2e.oracle;

import static dev.xokepoint.e2e.rig.PdpUnderTest.SERVER;

import dev.xokepoint.e2e.oracle.World.Agent;
import dev.xokepoint.e2e.oracle.World.Call;
import dev.xokepoint.e2e.oracle.World.Grant;
import dev.xokepoint.e2e.oracle.World.Granted;
import dev.xokepoint.e2e.oracle.World.Token;
import dev.xokepoint.e2e.oracle.World.Tool;
import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A [World] and its calls as the product reads them: configuration, claims and arguments.
final class Spelling {
    static final String SCHEMA = """
            {"type":"object","required":["repos","path","size","item"],"properties":{
             "repos":{"type":"array","items":{"type":"string"}},"path":{"type":"string"},
             "size":{"type":"integer"},"item":{"type":"string"},"urgent":{"type":"boolean"}}}""";

    private Spelling() {}

    /// The `groups`, `servers` and `agents` of a configuration file.
    static String configuration(World world, String serverUrl, boolean reportOnly) {
        var groups = world.members().entrySet().stream()
                .map(group -> Map.of("name", group.getKey(), "members", group.getValue()));
        Map<String, Object> tools = new HashMap<>();
        Stream.of(Tool.values())
                .forEach(tool -> tools.put(tool.word(), tool(tool, world.users().get(tool))));
        return section("groups", groups)
                + section("servers", Stream.of(Map.of("name", SERVER, "url", serverUrl, "tools", tools)))
                + section("agents", world.agents().stream().map(agent -> agent(agent, reportOnly)));
    }

    private static String section(String key, Stream<?> entries) {
        return key + ": " + Json.TRUSTED.mapper().writeValueAsString(entries.toList()) + "\n";
    }

    private static Map<String, Object> tool(Tool tool, @Nullable List<String> users) {
        List<Object> mappings = new ArrayList<>();
        if (tool.mapsRepos) {
            var check = tool.relation.isEmpty() ? null : Map.of("store", "app", "relation", tool.relation);
            mappings.add(with(Map.of("type", "repo", "id", "args.repos"), "subjectCheck", check));
        }
        if (tool.mapsPath) {
            mappings.add(Map.of("type", "path", "id", "args.path"));
        }
        var named = users == null ? null : users.stream().map(Spelling::who).toList();
        return with(Map.of("resources", mappings), "users", named);
    }

    private static Map<String, ?> who(String name) {
        return Map.of(Dice.isGroup(name) ? "group" : "subject", name);
    }

    private static Map<String, ?> agent(Agent agent, boolean reportOnly) {
        var delegations = agent.delegations().stream().map(each -> until(who(each.from()), each.expires()));
        var grants = agent.grants().entrySet().stream().map(each -> grant(each.getKey(), each.getValue()));
        return Map.of(
                "name", agent.name(),
                "enabled", agent.enabled(),
                "mode", reportOnly ? "report-only" : "enforce",
                "listUngranted", agent.listUngranted(),
                "clients", Map.of("corp", agent.name(), "partner", agent.name()),
                "delegations", delegations.toList(),
                "grants", grants.toList());
    }

    private static Map<String, ?> grant(Tool tool, Grant grant) {
        var repos = with(Map.of(), "repo", tool.mapsRepos ? granted(grant.repos()) : null);
        var resources = with(repos, "path", tool.mapsPath ? granted(grant.paths()) : null);
        var conditions = grant.conditions().stream()
                .map(condition -> Map.of("name", Words.of(condition), "require", condition.cel))
                .toList();
        return until(
                Map.of(
                        "server",
                        SERVER,
                        "tools",
                        List.of(tool.word()),
                        "resources",
                        resources,
                        "conditions",
                        conditions),
                grant.expires());
    }

    private static Object granted(Granted granted) {
        var under = granted.under().stream().map(folder -> Map.of("under", folder));
        return granted.any()
                ? "any"
                : Stream.<Object>concat(granted.listed().stream(), under).toList();
    }

    static Map<String, ?> claims(Token token) {
        var scope = token.scope() == null
                ? null
                : token.scope().stream()
                        .map(entry -> Map.of(
                                "type", "mcp_tool",
                                "locations", List.of(Rig.mcpUrl(entry.server()).toString()),
                                "actions",
                                        entry.tools().stream().map(Tool::word).toList()))
                        .toList();
        var groups = Map.of("groups", token.groups().stream().map(Spelling::id).toList());
        return with(with(groups, "authorization_details", scope), "level", token.level());
    }

    /// Without its connection.
    static String id(String name) {
        return name.substring(name.indexOf('/') + 1);
    }

    static Map<String, ?> arguments(Call call) {
        var always = Map.of(
                "repos", call.repos(), "path", call.path(), "item", call.item().name());
        return with(with(always, "size", call.size()), "urgent", call.urgent() ? true : null);
    }

    private static Map<String, ?> until(Map<String, ?> entry, @Nullable Instant expires) {
        return with(entry, "expires", expires == null ? null : expires.toString());
    }

    private static Map<String, Object> with(Map<String, ?> map, String key, @Nullable Object value) {
        Map<String, Object> more = new HashMap<>(map);
        if (value != null) {
            more.put(key, value);
        }
        return more;
    }
}
