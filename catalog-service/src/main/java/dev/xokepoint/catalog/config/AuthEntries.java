package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.config.Values.NO_NAME;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ServerAuth;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads `auth`.
final class AuthEntries {
    private static final List<String> STORED = List.of("bearerSecret", "header", "secret");
    private static final List<String> ISSUED = List.of("clientCredentials", "tokenExchange", "gatewayJwt");
    private static final List<String> CLIENT =
            List.of("tokenUrl", "clientId", "secret", "scopes", "audience", "resource");

    private AuthEntries() {}

    /// Of a store or a fact.
    static Item.@Nullable Auth stored(Field owner) {
        Field auth = owner.get("auth");
        return auth.has(STORED) ? stored(auth, ".") : null;
    }

    static @Nullable ServerAuth ofServer(Field server) {
        Field auth = server.get("auth");
        List<String> keys = Stream.concat(STORED.stream(), ISSUED.stream()).toList();
        if (!auth.has(keys)) {
            return null;
        }
        List<String> given =
                keys.stream().filter(key -> auth.get(key).isPresent()).toList();
        if (given.stream().noneMatch(ISSUED::contains)) {
            return stored(auth, ", or one of " + String.join(", ", ISSUED) + ".");
        }
        if (given.size() > 1) {
            auth.mistake("\"auth\" takes one kind of credential, and has " + String.join(" and ", given) + ".");
            return null;
        }
        Field entry = auth.get(given.getFirst());
        return switch (given.getFirst()) {
            case "clientCredentials" -> entry.has(CLIENT) ? new ServerAuth.ClientCredentials(client(entry)) : null;
            case "tokenExchange" ->
                entry.has(Stream.concat(CLIENT.stream(), Stream.of("connection"))
                                .toList())
                        ? new ServerAuth.TokenExchange(client(entry), optional(entry, "connection"))
                        : null;
            default -> entry.has(List.of("audience")) ? new ServerAuth.GatewayJwt(optional(entry, "audience")) : null;
        };
    }

    private static Item.@Nullable Auth stored(Field auth, String otherwise) {
        boolean bearer = auth.get("bearerSecret").isPresent();
        if (bearer == (auth.get("header").isPresent() || auth.get("secret").isPresent())) {
            auth.mistake("\"auth\" needs either bearerSecret, or header and secret" + otherwise);
            return null;
        }
        return bearer
                ? new Item.Auth(null, required(auth, "bearerSecret"))
                : new Item.Auth(required(auth, "header"), required(auth, "secret"));
    }

    private static ServerAuth.Client client(Field entry) {
        return new ServerAuth.Client(
                Values.url(entry.get("tokenUrl")),
                required(entry, "clientId"),
                required(entry, "secret"),
                new TreeSet<>(entry.get("scopes").texts()),
                optional(entry, "audience"),
                optional(entry, "resource"));
    }

    private static String required(Field entry, String key) {
        return entry.get(key).text().orElse(NO_NAME);
    }

    private static @Nullable String optional(Field entry, String key) {
        return Values.optionalText(entry.get(key)).orElse(null);
    }
}
