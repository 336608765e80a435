package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Typos;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Single changes to agents, their delegations and their grants. `who` is the administrator.
public final class Agents {
    private final Changes changes;

    public Agents(Changes changes) {
        this.changes = changes;
    }

    public Result add(String who, Item.Agent agent) {
        return changes.make(new Author(who, "agent add"), (draft, _) -> {
            Item.Agent existing = draft.agent(agent.name());
            if (existing != null && !existing.equals(agent)) {
                throw CONFLICT.because("Agent " + agent.name() + " exists already, with other settings.");
            }
            draft.put(agent);
        });
    }

    /// A null leaves that setting as it is.
    public Result update(String who, String name, @Nullable Boolean enabled, @Nullable Boolean reportOnly) {
        return changes.make(new Author(who, "agent"), (draft, _) -> {
            Item.Agent agent = existing(draft, name);
            draft.put(agent.with(
                    Objects.requireNonNullElse(enabled, agent.enabled()),
                    Objects.requireNonNullElse(reportOnly, agent.reportOnly())));
        });
    }

    /// `delegation` is a subject's or a group's.
    public Result delegate(String who, Item delegation) {
        return changes.make(new Author(who, "delegate"), (draft, _) -> {
            existing(draft, delegation.key().owner());
            draft.put(delegation);
        });
    }

    /// Sets the id that a connection's tokens give an agent. A null removes it.
    public Result identify(String who, String name, String connection, @Nullable String id) {
        return changes.make(new Author(who, "agent"), (draft, _) -> {
            Item.Agent agent = existing(draft, name);
            var clients = new TreeMap<>(agent.clients());
            clients.compute(connection, (_, _) -> id);
            draft.put(new Item.Agent(
                    name,
                    agent.enabled(),
                    agent.reportOnly(),
                    clients,
                    agent.listUngranted(),
                    agent.consent(),
                    agent.oauth()));
        });
    }

    /// Adds to the grants that the agent already has, so that granting one more resource drops no condition.
    public Result grant(String who, List<Item.Grant> grants) {
        return changes.make(new Author(who, "grant"), (draft, _) -> grants.forEach(grant -> addTo(draft, grant)));
    }

    public static void addTo(Draft draft, Item.Grant grant) {
        existing(draft, grant.agent());
        draft.put(draft.get(grant.key()) instanceof Item.Grant held ? merge(held, grant) : grant);
    }

    /// Makes a grant exactly this.
    ///
    /// @param seen the [#version] that was edited, so that the plan warns if it is no longer the one in force
    public Result setGrant(String who, Item.Grant grant, @Nullable String seen) {
        return changes.make(new Author(who, "grant"), (draft, _) -> {
            existing(draft, grant.agent());
            Item held = draft.get(grant.key());
            if (seen != null && !seen.equals(version(held))) {
                Plans.current()
                        .ifPresent(attempt -> attempt.warn("Someone " + (held == null ? "revoked" : "changed")
                                + " this grant after you opened it. Saving yours undoes what they did."));
            }
            draft.put(grant);
        });
    }

    /// Names the exact state of an item, or its absence.
    public static String version(@Nullable Item item) {
        return Credentials.digest(Json.TRUSTED.mapper().writeValueAsString(item));
    }

    /// `key` is a delegation's or a grant's. A subject's consent goes with its delegation.
    public Result revoke(String who, Key key) {
        return changes.make(new Author(who, "revoke"), (draft, _) -> remove(draft, key));
    }

    private static void remove(Draft draft, Key key) {
        existing(draft, key.owner());
        var consent = new Key(Kind.CONSENT, key.owner(), key.name());
        if (key.kind() == Kind.DELEGATION && draft.get(consent) != null) {
            draft.remove(consent);
        } else if (draft.get(key) == null) {
            var held = draft.ownedBy(key.kind(), key.owner()).stream()
                    .map(item -> item.key().name());
            throw NOT_FOUND.because(
                    "Agent " + key.owner() + " has no " + key.kind().word() + " for " + Hints.quote(key.name()) + "."
                            + Typos.nearest(key.name(), held.toList()));
        }
        draft.remove(key);
    }

    private static Item.Grant merge(Item.Grant held, Item.Grant more) {
        var resources = new TreeMap<>(held.resources());
        more.resources().forEach((type, granted) -> resources.merge(type, granted, Item.Resources::plus));
        return new Item.Grant(
                held.agent(),
                held.server(),
                held.tool(),
                resources,
                Stream.concat(held.conditions().stream(), more.conditions().stream())
                        .distinct()
                        .toList(),
                more.expires() == null ? held.expires() : more.expires());
    }

    /// Refuses a name that is no agent's.
    public static Item.Agent existing(Items items, String name) {
        Item.Agent agent = items.agent(name);
        if (agent == null) {
            throw NOT_FOUND.because(Hints.unknown(items, Kind.AGENT, name));
        }
        return agent;
    }
}
