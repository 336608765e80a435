package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.change.Spelling.unless;
import static dev.xokepoint.catalog.refusal.Hints.quote;

import com.nimbusds.oauth2.sdk.util.ResourceUtils;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.items.ServerAuth;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Loopback;
import dev.xokepoint.mcp.upstream.Endpoint;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The rules for a server's credential that is fetched or signed.
record AuthRules(Items items, Flaws flaws) {
    private static final Pattern SCOPE = Pattern.compile("[!-~&&[^\"\\\\]]+");

    void check(Item.Server server) {
        switch (server.auth()) {
            case null -> {}
            case Item.Auth _ -> {}
            case ServerAuth.ClientCredentials(var client) -> check(client, "clientCredentials");
            case ServerAuth.TokenExchange(var client, var connection) -> {
                check(client, "tokenExchange");
                if (connection != null) {
                    flaws.note(
                            mayGetTokens(client.tokenUrl(), connection, server), "auth", "tokenExchange", "connection");
                }
            }
            case ServerAuth.GatewayJwt(var audience) -> checkAudience(audience, "gatewayJwt");
        }
    }

    private void check(ServerAuth.Client client, String kind) {
        flaws.note(Spelling.url(client.tokenUrl()), "auth", kind, "tokenUrl");
        flaws.note(text("a client's id", client.clientId()), "auth", kind, "clientId");
        flaws.note(SourceRules.secretName(client.secret(), "secret"), "auth", kind, "secret");
        for (String scope : client.scopes()) {
            String advice = quote(scope) + " is not a scope: list each by itself, with no space or quotation mark.";
            flaws.note(unless(SCOPE.matcher(scope).matches(), advice), "auth", kind, "scopes");
        }
        checkAudience(client.audience(), kind);
        String resource = client.resource();
        if (resource != null) {
            String advice = quote(resource) + " is not an absolute URI without a fragment.";
            flaws.note(unless(isResource(resource), advice), "auth", kind, "resource");
        }
    }

    private void checkAudience(@Nullable String audience, String kind) {
        if (audience != null) {
            flaws.note(text("an audience", audience), "auth", kind, "audience");
        }
    }

    private static Optional<String> text(String what, String text) {
        return Spelling.id(what, text).or(() -> unless(!text.isBlank(), "Spaces alone cannot be " + what + "."));
    }

    private static boolean isResource(String text) {
        try {
            return ResourceUtils.isLegalResourceURI(new URI(text));
        } catch (URISyntaxException e) {
            return false;
        }
    }

    /// A caller's own token goes back to where it came from, and never to where the server is.
    private Optional<String> mayGetTokens(String tokenUrl, String name, Item.Server server) {
        if (name.equals(LocalIssuer.CONNECTION)) {
            return Optional.of("A token of \"local\" is never sent on. Leave \"connection\" out.");
        }
        if (!(items.get(Key.of(Kind.CONNECTION, name)) instanceof Item.Connection connection)) {
            return Hints.missing(items, Kind.CONNECTION, name);
        }
        return origin(tokenUrl)
                .flatMap(endpoint -> unless(
                                origin(connection.issuer()).equals(Optional.of(endpoint)),
                                "The tokens of connection " + name + " may go only to its issuer, and \"tokenUrl\""
                                        + " has another scheme, host or port.")
                        .or(() -> unless(
                                !origin(server.url()).equals(Optional.of(endpoint)),
                                "A caller's token never reaches a server, and \"tokenUrl\" has the server's host and"
                                        + " port.")));
    }

    /// Empty for what is no URL.
    private static Optional<Endpoint.Origin> origin(String url) {
        if (Spelling.url(url).isPresent()) {
            return Optional.empty();
        }
        Endpoint.Origin origin = Endpoint.of(URI.create(url)).origin();
        return Optional.of(
                Loopback.isHost(origin.host())
                        ? new Endpoint.Origin(origin.tls(), "localhost", origin.port())
                        : origin);
    }
}
