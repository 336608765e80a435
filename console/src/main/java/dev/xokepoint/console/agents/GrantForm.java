package dev.xokepoint.console.agents;

import com.google.common.collect.Streams;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Sent;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/// A grant as the fields of a form, and back.
///
/// @param seen the version of the grant that the form began with
/// @param facts the names that a condition can read under `facts`
public record GrantForm(
        Head head, ChosenTool tool, Item.Grant grant, boolean held, String seen, List<Type> types, List<String> facts) {
    /// A type of resource that the tool maps, by `expressions`.
    public record Type(String name, List<String> expressions, Item.Resources granted) {}

    static GrantForm of(Items items, String agent, Form query) {
        Head head = Head.of(items, agent);
        ChosenTool tool = ChosenTool.of(items, query);
        var held = (Item.Grant) items.get(Key.grant(agent, tool.server(), tool.name()));
        Item.Grant grant = held == null ? Item.Grant.plain(agent, tool.server(), tool.name()) : held;
        List<Type> types = new ArrayList<>();
        items.tool(tool.server(), tool.name()).mappings().stream()
                .collect(Collectors.groupingBy(
                        Item.Mapping::type, TreeMap::new, Collectors.mapping(Item.Mapping::id, Collectors.toList())))
                .forEach((type, expressions) -> types.add(new Type(
                        type, expressions, grant.resources().getOrDefault(type, Item.Resources.of(List.of())))));
        List<String> facts =
                items.all(Kind.FACT).stream().map(fact -> fact.key().owner()).toList();
        return new GrantForm(head, tool, grant, held != null, Agents.version(held), types, facts);
    }

    /// Spaces around a line are a slip, unless the grant came with them: there they tell one resource from another.
    private static Stream<String> lines(Form form, String name) {
        return form.exact(name)
                .lines()
                .map(line -> form.all("spaced").contains(line) ? line : line.strip())
                .filter(line -> !line.isEmpty());
    }

    public List<String> spaced() {
        return grant.resources().values().stream()
                .flatMap(granted -> Stream.concat(granted.ids().stream(), granted.under().stream()))
                .filter(id -> !id.equals(id.strip()))
                .toList();
    }

    static Item.Grant read(String agent, Form form) {
        ObjectNode sent = Sent.of(form, "server", "expires").put("agent", agent).put("tool", form.exact("tool"));
        ObjectNode resources = sent.putObject("resources");
        for (String type : form.all("type")) {
            if (form.has("any." + type)) {
                resources.put(type, Spelling.ANY);
            } else {
                ArrayNode listed = resources.putArray(type);
                lines(form, "ids." + type).forEach(listed::add);
                lines(form, "under." + type).forEach(path -> listed.addObject().put("under", path));
            }
        }
        ArrayNode conditions = sent.putArray("conditions");
        Streams.forEachPair(form.all("condition").stream(), form.all("require").stream(), (name, require) -> {
            if (!name.isBlank() || !require.isBlank()) {
                conditions.addObject().put("name", name.strip()).put("require", require);
            }
        });
        return Request.grant(Sent.bytes(sent));
    }
}
