package dev.xokepoint.catalog.items;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One state of the catalog.
public interface Items {
    @Nullable
    Item get(Key key);

    /// In order of their keys, from the first key up to but without the second. Both are of one kind.
    List<Item> between(Key from, Key to);

    default List<Item> all(Kind kind) {
        // Every owner starts with an ASCII character.
        return between(Key.of(kind, ""), Key.of(kind, String.valueOf(Character.MAX_VALUE)));
    }

    default List<Item> ownedBy(Kind kind, String owner) {
        return between(Key.of(kind, owner), Key.of(kind, owner + "\0"));
    }

    default Item.@Nullable Installation installation() {
        return (Item.Installation) get(Key.INSTALLATION);
    }

    default Item.@Nullable Server server(String name) {
        return (Item.Server) get(Key.of(Kind.SERVER, name));
    }

    default Item.@Nullable Listing listing(String server) {
        return (Item.Listing) get(Key.of(Kind.LISTING, server));
    }

    default Item.Tool tool(String server, String name) {
        return Objects.requireNonNullElse(
                (Item.Tool) get(new Key(Kind.TOOL, server, name)), Item.Tool.plain(server, name));
    }

    default Item.@Nullable Definition definition(String server, String tool) {
        return (Item.Definition) get(new Key(Kind.DEFINITION, server, tool));
    }

    default Item.@Nullable Review review(String server, String tool) {
        return (Item.Review) get(new Key(Kind.REVIEW, server, tool));
    }

    default Item.@Nullable Agent agent(String name) {
        return (Item.Agent) get(Key.of(Kind.AGENT, name));
    }

    default Item.@Nullable Connection connection(String name) {
        return (Item.Connection) get(Key.of(Kind.CONNECTION, name));
    }

    default boolean isSuspended(Item.Suspension.Target target, String name) {
        return get(new Item.Suspension(target, name).key()) != null;
    }

    /// `claimed` and the catalog's groups of a subject.
    default Set<String> groupsOf(String subject, Collection<String> claimed) {
        Set<String> groups = new TreeSet<>(claimed);
        for (Item item : all(Kind.GROUP)) {
            if (item instanceof Item.Group(var name, var members) && members.contains(subject)) {
                groups.add(name);
            }
        }
        return groups;
    }

    /// What OpenFGA holds of a subject's delegation and consent together. A consent does not expire.
    default Item.@Nullable Delegation delegationInAll(String agent, String subject) {
        return get(new Key(Kind.CONSENT, agent, subject)) == null
                ? (Item.Delegation) get(new Key(Kind.DELEGATION, agent, subject))
                : new Item.Delegation(agent, subject, null);
    }

    /// The items that can name a secret.
    default Stream<Item> secretHolders() {
        return Stream.of(Kind.SERVER, Kind.STORE, Kind.FACT, Kind.CONNECTION).flatMap(kind -> all(kind).stream());
    }

    /// The items that name a secret.
    default Stream<Key> holdersOf(String secret) {
        return secretHolders()
                .filter(item -> secretOf(item).equals(Optional.of(secret)))
                .map(Item::key);
    }

    static Optional<String> secretOf(Item item) {
        if (item instanceof Item.Connection connection) {
            return Optional.ofNullable(connection.signIn()).map(Item.SignIn::secret);
        }
        ServerAuth auth = switch (item) {
            case Item.Server server -> server.auth();
            case Item.Store store -> store.auth();
            case Item.Fact fact -> fact.auth();
            default -> null;
        };
        return switch (auth) {
            case Item.Auth stored -> Optional.of(stored.secret());
            case ServerAuth.ClientCredentials(var client) -> Optional.of(client.secret());
            case ServerAuth.TokenExchange exchange ->
                Optional.of(exchange.client().secret());
            case ServerAuth.GatewayJwt _ -> Optional.empty();
            case null -> Optional.empty();
        };
    }
}
