package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.config.Values.NO_NAME;

import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.items.Item;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Reads `agents`.
record AgentEntries(Configuration file) {
    void agent(Field agent) {
        if (!agent.has(List.of(
                "name", "mode", "enabled", "listUngranted", "clients", "oauth", "consent", "delegations", "grants"))) {
            return;
        }
        String name = Values.name(agent);
        file.add(
                agent,
                new Item.Agent(
                        name,
                        Values.enabled(agent),
                        reportOnly(agent).orElse(false),
                        Values.textsByKey(agent.get("clients")),
                        agent.get("listUngranted").flag().orElse(false),
                        consent(agent.get("consent")),
                        oauth(agent.get("oauth"))));
        agent.get("delegations").list().forEach(delegation -> delegation(name, delegation));
        agent.get("grants").list().forEach(grant -> grants(name, grant));
    }

    private static Item.@Nullable Consenters consent(Field consent) {
        if (consent.is(Spelling.ANY)) {
            return new Item.Consenters(true, new Item.Users(new TreeSet<>(), new TreeSet<>()));
        }
        return consent.isPresent()
                ? new Item.Consenters(false, Values.listed(consent, "Leave it out, or write any."))
                : null;
    }

    private static Item.OAuth oauth(Field oauth) {
        oauth.has(List.of("redirectUris", "metadataDocuments", "dynamicRedirectUris", "publicKeys", "jwksUri"));
        return new Item.OAuth(
                new TreeSet<>(oauth.get("redirectUris").texts()),
                new TreeSet<>(oauth.get("metadataDocuments").texts()),
                new TreeSet<>(oauth.get("dynamicRedirectUris").texts()),
                new TreeSet<>(oauth.get("publicKeys").texts()),
                Values.optionalText(oauth.get("jwksUri")).orElse(null));
    }

    static Optional<Boolean> reportOnly(Field agent) {
        return agent.get("mode").optional(Spelling::mode).map(Spelling.REPORT_ONLY::equals);
    }

    private void delegation(String agent, Field entry) {
        if (entry.has(List.of("subject", "group", "expires"))) {
            delegationOf(entry, agent).ifPresent(delegation -> file.add(entry, delegation));
        }
    }

    /// A subject's delegation, or a group's.
    static Optional<Item> delegationOf(Field entry, String agent) {
        Instant expires = Values.expires(entry);
        if (!Values.namesOne(entry)) {
            return Optional.empty();
        }
        return entry.get("group").isPresent()
                ? entry.get("group").text().map(group -> new Item.GroupDelegation(agent, group, expires))
                : entry.get("subject").text().map(subject -> new Item.Delegation(agent, subject, expires));
    }

    private void grants(String agent, Field grant) {
        if (!grant.has(List.of("server", "tools", "resources", "conditions", "expires"))) {
            return;
        }
        Optional<String> server = grant.get("server").text();
        Item.Grant terms = terms(grant, agent, server.orElse(NO_NAME), NO_NAME);
        Field tools = grant.get("tools");
        if (tools.holdsNothing()) {
            tools.mistake("A grant needs \"tools\", such as [create_issue].");
        }
        for (Field entry : tools.list()) {
            entry.text()
                    .filter(_ -> server.isPresent())
                    .ifPresent(tool -> file.add(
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
                        Values.name(condition), condition.get("require").text().orElse("true")));
            }
        }
        return new Item.Grant(agent, server, tool, resources, conditions, Values.expires(grant));
    }

    private static Item.Resources resources(Field ids) {
        if (ids.is(Spelling.ANY)) {
            return Item.Resources.ANY;
        }
        if (ids.holdsNothing()) {
            ids.mistake(ids.label() + " needs a list of ids, or any.");
        }
        var resources = new Item.Resources(false, new TreeSet<>(), new TreeSet<>());
        for (Field id : ids.isMap() ? List.of(ids) : ids.list()) {
            if (id.isMap()) {
                id.has(List.of("under"));
                id.get("under").text().ifPresent(path -> resources.under().add(path));
            } else {
                id.text().ifPresent(text -> resources.ids().add(text));
            }
        }
        return resources;
    }
}
