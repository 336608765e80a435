package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.change.Spelling.unless;
import static dev.xokepoint.catalog.issuer.LocalIssuer.CONNECTION;
import static dev.xokepoint.catalog.refusal.Hints.quote;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The rules by which a token names one connection, one subject and one agent.
final class IdentityRules {
    private final Items items;
    private final Flaws flaws;
    private final Supplier<Multiset<Map.Entry<String, String>>> clients;
    private final Multiset<String> issuers = HashMultiset.create();

    IdentityRules(Items items, Flaws flaws) {
        this.items = items;
        this.flaws = flaws;
        clients = Suppliers.memoize(() -> items.all(Kind.AGENT).stream()
                .flatMap(agent -> clientsOf((Item.Agent) agent).stream())
                .collect(ImmutableMultiset.toImmutableMultiset()));
        Optional.ofNullable(items.installation()).ifPresent(self -> issuers.add(self.publicUrl()));
        items.all(Kind.CONNECTION).forEach(connection -> issuers.add(((Item.Connection) connection).issuer()));
    }

    private static Set<Map.Entry<String, String>> clientsOf(Item.Agent agent) {
        Set<Map.Entry<String, String>> ids = new HashSet<>(agent.clients().entrySet());
        ids.add(Map.entry(CONNECTION, agent.name()));
        return ids;
    }

    void check(Item.Connection connection) {
        flaws.note(
                Spelling.name("a connection", connection.name())
                        .or(() ->
                                unless(!connection.name().equals(CONNECTION), "The connection \"local\" is built in.")),
                "name");
        flaws.note(
                unless(issuers.count(connection.issuer()) == 1, "More than one connection has this issuer."), "issuer");
        // An issuer is only compared, unless its keys have to be found through it.
        String keys = connection.jwksUri();
        flaws.note(Spelling.url(keys == null ? connection.issuer() : keys), keys == null ? "issuer" : "jwksUri");
    }

    void check(Item.Group group) {
        flaws.note(qualified("group", group.name()), "name");
        group.members().forEach(member -> flaws.note(qualified("subject", member), "members"));
    }

    void check(Item.Agent agent) {
        flaws.note(Spelling.name("an agent", agent.name()), "name");
        for (var client : clientsOf(agent)) {
            flaws.note(
                    connection(client.getKey())
                            .or(() -> Spelling.id("a client's id", client.getValue()))
                            .or(() -> unless(
                                    clients.get().count(client) <= 1,
                                    "More than one agent is " + quote(client.getValue()) + " at connection "
                                            + client.getKey() + ".")),
                    "clients",
                    client.getKey());
        }
    }

    void check(Item.@Nullable Users users) {
        if (users != null) {
            check(users, "users");
        }
    }

    void check(Item.Users listed, String key) {
        listed.subjects().forEach(subject -> flaws.note(qualified("subject", subject), key));
        listed.groups().forEach(group -> flaws.note(qualified("group", group), key));
    }

    void check(Item.Administrator administrator) {
        String what = administrator.key().owner();
        flaws.note(
                qualified(what, administrator.name())
                        .or(() -> unless(
                                administrator.group() || !administrator.name().startsWith(CONNECTION + "/"),
                                "Nobody signs in at local. For automation, use: xokepoint admin-token create")),
                what);
    }

    Optional<String> connection(String name) {
        return name.equals(CONNECTION) ? Optional.empty() : Hints.missing(items, Kind.CONNECTION, name);
    }

    /// `what` is "subject" or "group".
    Optional<String> qualified(String what, String name) {
        int slash = name.indexOf('/');
        if (slash < 0) {
            return Optional.of(
                    "A " + what + " is written connection/id. Did you mean " + quote(CONNECTION + "/" + name) + "?");
        }
        return connection(name.substring(0, slash))
                .or(() -> Spelling.id("a " + what + "'s id", name.substring(slash + 1)));
    }
}
