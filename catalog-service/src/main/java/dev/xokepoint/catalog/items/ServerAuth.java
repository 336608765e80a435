package dev.xokepoint.catalog.items;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/// How the gateway is known to a server. It is stored as part of an [Item].
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "stored", value = Item.Auth.class),
    @JsonSubTypes.Type(name = "clientCredentials", value = ServerAuth.ClientCredentials.class),
    @JsonSubTypes.Type(name = "tokenExchange", value = ServerAuth.TokenExchange.class),
    @JsonSubTypes.Type(name = "gatewayJwt", value = ServerAuth.GatewayJwt.class)
})
public sealed interface ServerAuth
        permits Item.Auth, ServerAuth.ClientCredentials, ServerAuth.TokenExchange, ServerAuth.GatewayJwt {
    record ClientCredentials(Client client) implements ServerAuth {}

    /// `connection` is the one whose token endpoint this is, and whose callers' own tokens go there.
    record TokenExchange(Client client, @Nullable String connection) implements ServerAuth {}

    record GatewayJwt(@Nullable String audience) implements ServerAuth {}

    /// The gateway's client at a token endpoint, and what it asks for. `secret` names one.
    record Client(
            String tokenUrl,
            String clientId,
            String secret,
            SortedSet<String> scopes,
            @Nullable String audience,
            @Nullable String resource) {}
}
