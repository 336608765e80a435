package dev.xokepoint.catalog.access;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import java.util.List;
import java.util.SortedSet;

/// What it takes to set up a client for a server.
///
/// @param signIn the connections at which people can sign in
/// @param agents those that a client can be recognized as
public record Entrance(String url, List<String> signIn, List<Client> agents) {
    public record Client(String agent, SortedSet<String> metadataDocuments, SortedSet<String> dynamicRedirectUris) {}

    public static Entrance of(Items items, String server) {
        Hints.missing(items, Kind.SERVER, server).ifPresent(fault -> {
            throw NOT_FOUND.because(fault);
        });
        return new Entrance(
                LocalIssuer.Signer.of(items).issuer() + "/mcp/" + server,
                items.all(Kind.CONNECTION).stream()
                        .map(Item.Connection.class::cast)
                        .filter(connection -> connection.enabled() && connection.signIn() != null)
                        .map(Item.Connection::name)
                        .toList(),
                items.all(Kind.AGENT).stream()
                        .map(Item.Agent.class::cast)
                        .filter(agent -> !agent.oauth().equals(Item.OAuth.NONE))
                        .map(agent -> new Client(
                                agent.name(),
                                agent.oauth().metadataDocuments(),
                                agent.oauth().dynamicRedirectUris()))
                        .toList());
    }
}
