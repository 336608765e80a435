package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.console.web.Links;
import java.util.List;
/// An agent at a glance: a row of the list, and the top of each of its pages.

public record Head(Item.Agent agent, boolean suspended, int delegations, int grants) {
    static final List<Kind> DELEGATIONS = List.of(Kind.GROUP_DELEGATION, Kind.DELEGATION, Kind.CONSENT);

    static Head of(Items items, String name) {
        return new Head(
                Agents.existing(items, name),
                items.isSuspended(Item.Suspension.Target.AGENT, name),
                DELEGATIONS.stream()
                        .mapToInt(kind -> items.ownedBy(kind, name).size())
                        .sum(),
                items.ownedBy(Kind.GRANT, name).size());
    }

    public String name() {
        return agent.name();
    }

    /// `rest` is "", or starts with a slash.
    public String url(String rest) {
        return Links.agent(name()) + rest;
    }
}
