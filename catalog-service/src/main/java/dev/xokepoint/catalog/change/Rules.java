package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.change.Spelling.unless;
import static dev.xokepoint.catalog.refusal.Hints.quote;

import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.Requirement;
import dev.xokepoint.policy.cel.ResourceIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// What an item must satisfy among the others, by whatever means it is changed.
public final class Rules {
    /// `path` leads to the fault from the item's entry in a configuration file, by keys and indexes.
    public record Flaw(List<Object> path, String message) {}

    private interface Compiler {
        Object compile(String source) throws PolicyException;
    }

    private final Items items;
    private final List<Flaw> flaws = new ArrayList<>();

    // Many tools may share an expression.
    private final Map<String, Optional<String>> mappings = new HashMap<>();
    private final Map<String, Optional<String>> requirements = new HashMap<>();

    /// The agents that each id at `local` would stand for.
    private final Map<String, Set<String>> claimants = new HashMap<>();

    public Rules(Items items) {
        this.items = items;
        for (Item item : items.all(Kind.AGENT)) {
            var agent = (Item.Agent) item;
            localIds(agent)
                    .forEach(id ->
                            claimants.computeIfAbsent(id, _ -> new HashSet<>()).add(agent.name()));
        }
    }

    public List<Flaw> flawsOf(Item item) {
        flaws.clear();
        switch (item) {
            case Item.Server server -> {
                note(Spelling.name("a server", server.name()), "name");
                note(Spelling.url(server.url()), "url");
            }
            case Item.Tool tool -> check(tool);
            case Item.Agent agent -> check(agent);
            case Item.Delegation delegation -> note(Spelling.subject(delegation.subject()), "subject");
            case Item.Grant grant -> check(grant);
            case Item.Installation _, Item.Listing _, Item.Definition _, Item.Review _ -> {}
        }
        return List.copyOf(flaws);
    }

    private void check(Item.Tool tool) {
        note(Spelling.id("a tool's name", tool.name()));
        for (int i = 0; i < tool.mappings().size(); i++) {
            Item.Mapping mapping = tool.mappings().get(i);
            note(Spelling.name("a resource type", mapping.type()), "resources", i, "type");
            note(mappings.computeIfAbsent(mapping.id(), id -> compile(ResourceIds::compile, id)), "resources", i, "id");
        }
    }

    private void check(Item.Agent agent) {
        note(Spelling.name("an agent", agent.name()), "name");
        agent.clients()
                .forEach((connection, id) -> note(
                        Spelling.connection(connection).or(() -> Spelling.id("a client's id", id)),
                        "clients",
                        connection));
        for (String id : localIds(agent)) {
            boolean alone = claimants.getOrDefault(id, Set.of()).size() <= 1;
            note(unless(alone, "More than one agent is " + quote(id) + " at connection local."), "clients");
        }
    }

    private static List<String> localIds(Item.Agent agent) {
        return List.of(agent.name(), agent.clients().getOrDefault(LocalIssuer.CONNECTION, agent.name()));
    }

    private void check(Item.Grant grant) {
        note(Spelling.id("a tool's name", grant.tool()), "tools");
        if (items.server(grant.server()) == null) {
            note(Optional.of(Hints.unknown(items, Kind.SERVER, grant.server())), "server");
        } else {
            checkResources(grant);
        }
        Set<String> names = new HashSet<>();
        for (int i = 0; i < grant.conditions().size(); i++) {
            var condition = grant.conditions().get(i);
            note(Spelling.name("a condition", condition.name()), "conditions", i, "name");
            note(
                    unless(names.add(condition.name()), "Two conditions are named " + quote(condition.name()) + "."),
                    "conditions",
                    i,
                    "name");
            note(
                    requirements.computeIfAbsent(condition.require(), source -> compile(Requirement::compile, source)),
                    "conditions",
                    i,
                    "require");
        }
    }

    private void checkResources(Item.Grant grant) {
        String tool = grant.server() + "/" + grant.tool();
        List<String> mapped = items.tool(grant.server(), grant.tool()).mappings().stream()
                .map(Item.Mapping::type)
                .distinct()
                .toList();
        for (String type : mapped) {
            String advice =
                    tool + " maps resources of type " + quote(type) + ", so its grant must list their ids, or any.";
            note(unless(grant.resources().containsKey(type), advice), "resources");
        }
        grant.resources().forEach((type, granted) -> {
            if (!mapped.contains(type)) {
                String advice =
                        tool + " maps no resource of type " + quote(type) + ", so listing them would limit nothing.";
                note(Optional.of(advice + Hints.nearest(type, mapped)), "resources", type);
            }
            granted.ids().stream()
                    .filter(id -> !ResourceIds.isValid(id))
                    .forEach(id -> note(Optional.of(quote(id) + " is not a valid resource id."), "resources", type));
        });
    }

    private static Optional<String> compile(Compiler compiler, String source) {
        try {
            compiler.compile(source);
            return Optional.empty();
        } catch (PolicyException e) {
            return Optional.of("The expression " + quote(source) + " cannot be used: " + e.getMessage());
        }
    }

    private void note(Optional<String> fault, Object... path) {
        fault.ifPresent(message -> flaws.add(new Flaw(List.of(path), message)));
    }
}
