package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.items.Item;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Reads what says who a subject is and what is true of a call: `connections`, `groups`, `stores` and `facts`.
record SourceEntries(Configuration file) {
    /// All of authorization has 6 s.
    private static final Duration MAX_FACT_TIMEOUT = Duration.ofSeconds(5);

    private static final int MAX_FACT_BYTES = 16 << 20;

    static final List<String> CONNECTION_KEYS =
            List.of("name", "enabled", "issuer", "jwksUri", "audiences", "claims", "signIn");

    void connection(Field connection) {
        if (connection.has(CONNECTION_KEYS)) {
            file.add(connection, connectionOf(connection));
        }
    }

    static Item.Connection connectionOf(Field connection) {
        Field claims = connection.get("claims");
        claims.has(List.of("subject", "agent", "groups"));
        return new Item.Connection(
                Values.name(connection),
                Values.enabled(connection),
                Values.url(connection.get("issuer")),
                Values.optionalText(connection.get("jwksUri")).orElse(null),
                new TreeSet<>(connection.get("audiences").texts()),
                new Item.Claims(
                        Values.optionalText(claims.get("subject")).orElse(Item.Claims.DEFAULT.subject()),
                        Values.optionalText(claims.get("agent")).orElse(Item.Claims.DEFAULT.agent()),
                        Values.optionalText(claims.get("groups")).orElse(Item.Claims.DEFAULT.groups())),
                signIn(connection.get("signIn")));
    }

    private static Item.@Nullable SignIn signIn(Field signIn) {
        return signIn.has(List.of("clientId", "secret", "scopes"))
                ? new Item.SignIn(
                        signIn.get("clientId").text().orElse(Values.NO_NAME),
                        Values.optionalText(signIn.get("secret")).orElse(null),
                        new TreeSet<>(signIn.get("scopes").texts()))
                : null;
    }

    void group(Field group) {
        if (group.has(List.of("name", "members"))) {
            var members = new TreeSet<>(group.get("members").texts());
            group.get("name").text().ifPresent(name -> file.add(group, new Item.Group(name, members)));
        }
    }

    void store(Field store) {
        if (store.has(List.of("name", "url", "storeId", "modelId", "user", "auth"))) {
            file.add(
                    store,
                    new Item.Store(
                            Values.name(store),
                            Values.url(store.get("url")),
                            store.get("storeId").text().orElse(Values.NO_NAME),
                            Values.optionalText(store.get("modelId")).orElse(null),
                            Values.textsByKey(store.get("user")),
                            AuthEntries.stored(store)));
        }
    }

    void fact(Field fact) {
        if (fact.has(List.of("name", "url", "params", "timeout", "maxBytes", "auth"))) {
            file.add(
                    fact,
                    new Item.Fact(
                            Values.name(fact),
                            Values.url(fact.get("url")),
                            Values.textsByKey(fact.get("params")),
                            Values.duration(fact.get("timeout"), MAX_FACT_TIMEOUT)
                                    .orElse(Item.Fact.DEFAULT_TIMEOUT),
                            Values.positive(fact.get("maxBytes"), MAX_FACT_BYTES)
                                    .orElse(Item.Fact.DEFAULT_MAX_BYTES),
                            AuthEntries.stored(fact)));
        }
    }
}
