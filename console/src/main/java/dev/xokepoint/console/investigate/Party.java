package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.explain.Explanation;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Visit;
import dev.xokepoint.kit.Words;
import java.util.List;
import java.util.stream.Stream;

/// The subject, agent, server or tool of a call.
///
/// @param name as a suspension has it
/// @param href its own page, if it has one
/// @param known whether it can be suspended
public record Party(String kind, String name, String href, String records, boolean known, boolean suspended) {
    static List<Party> of(Explanation call, Items items) {
        String agent = items.agent(call.agent()) == null ? "" : Links.agent(call.agent());
        String server = items.server(call.server()) == null ? "" : Links.server(call.server());
        boolean listed = items.definition(call.server(), call.tool()) != null
                || items.review(call.server(), call.tool()) != null;
        String tool = call.tool().isEmpty() ? "" : call.server() + "/" + call.tool();
        return Stream.of(
                        subject(call.subject(), items),
                        of(
                                items,
                                Item.Suspension.Target.AGENT,
                                call.agent(),
                                agent,
                                Links.records("agent", call.agent()),
                                !agent.isEmpty()),
                        of(
                                items,
                                Item.Suspension.Target.SERVER,
                                call.server(),
                                server,
                                Links.records("server", call.server()),
                                !server.isEmpty()),
                        of(
                                items,
                                Item.Suspension.Target.TOOL,
                                tool,
                                "",
                                Links.records("server", call.server(), "tool", call.tool()),
                                listed))
                .filter(party -> !party.name.isEmpty())
                .toList();
    }

    /// The catalog's own name has no connection, and is no subject.
    static Party subject(String name, Items items) {
        return of(items, Item.Suspension.Target.SUBJECT, name, "", Links.records("subject", name), name.contains("/"));
    }

    /// Whether to show its suspend or resume button.
    public boolean isOpenTo(Visit visit) {
        return suspended ? visit.isAdmin() : known;
    }

    private static Party of(
            Items items, Item.Suspension.Target target, String name, String href, String records, boolean known) {
        return new Party(Words.of(target), name, href, records, known, items.isSuspended(target, name));
    }
}
