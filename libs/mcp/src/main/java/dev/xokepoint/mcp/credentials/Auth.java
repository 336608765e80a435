package dev.xokepoint.mcp.credentials;

import dev.xokepoint.kit.Credentials;
import dev.xokepoint.mcp.upstream.Credential;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.TokenClient;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where one server's credentials come from. Tokens are remembered under it, so none outlasts a change to it,
/// and none is shared between two servers.
public sealed interface Auth {
    /// None, a stored one, or one whose secret is not set.
    record Fixed(@Nullable Credential credential) implements Auth {}

    record ClientCredentials(String server, TokenEndpoint endpoint) implements Auth {}

    record Exchange(String server, TokenEndpoint endpoint, GatewayKey key) implements Auth {}

    record Jwt(String server, String audience, GatewayKey key) implements Auth {}

    /// `server` has its secrets open.
    static Auth of(Server server, GatewayKey key) {
        String name = server.getName();
        return switch (server.getAuthCase()) {
            case AUTH_NOT_SET -> new Fixed(null);
            case CREDENTIAL -> {
                var stored = server.getCredential();
                yield needing(
                        stored.getValue(), new Fixed(new Credential.Header(stored.getHeader(), stored.getValue())));
            }
            case CLIENT_CREDENTIALS -> {
                TokenClient client = server.getClientCredentials();
                yield needing(client.getSecret(), new ClientCredentials(name, new TokenEndpoint(client)));
            }
            case TOKEN_EXCHANGE -> {
                TokenClient client = server.getTokenExchange();
                yield needing(client.getSecret(), new Exchange(name, new TokenEndpoint(client), key));
            }
            case GATEWAY_JWT -> new Jwt(name, server.getGatewayJwt().getAudience(), key);
        };
    }

    private static Auth needing(String secret, Auth auth) {
        return secret.isEmpty()
                ? new Fixed(NoCredentialException.always(
                        "The secret that its auth names is not set: run xokepoint secret set."))
                : auth;
    }

    /// Changes with a server's `auth` and its secret, and not with the gateway's key.
    static String knownAs(Server server) {
        return Credentials.digest(List.of(
                        server.getCredential(),
                        server.getClientCredentials(),
                        server.getTokenExchange(),
                        server.getGatewayJwt())
                .toString());
    }
}
