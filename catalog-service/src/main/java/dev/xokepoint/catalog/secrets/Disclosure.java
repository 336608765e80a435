package dev.xokepoint.catalog.secrets;

import static com.google.common.base.Strings.nullToEmpty;

import dev.xokepoint.catalog.issuer.SigningKeys;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.items.ServerAuth;
import dev.xokepoint.kit.Role;
import dev.xokepoint.proto.catalog.v1.Credential;
import dev.xokepoint.proto.catalog.v1.GatewayJwt;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.TokenClient;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Who gets which secret. Within the catalog a credential stays sealed. It is opened only as it leaves, and
/// only for the service that uses it.
public record Disclosure(MasterKey key) {
    private static final String BEARER = "Bearer ";

    /// Empty without `auth`. While its secret is not set, the credential has no value.
    public static Optional<Credential> sealed(Items items, Item.@Nullable Auth auth) {
        if (auth == null) {
            return Optional.empty();
        }
        if (!(items.get(Key.of(Kind.SECRET, auth.secret())) instanceof Item.Secret secret)) {
            return Optional.of(Credential.getDefaultInstance());
        }
        var credential = Credential.newBuilder();
        return Optional.of((auth.header() == null
                        ? credential.setHeader("Authorization").setValue(BEARER + secret.sealed())
                        : credential.setHeader(auth.header()).setValue(secret.sealed()))
                .build());
    }

    public static void addSealedAuth(Items items, Item.Server server, Server.Builder message) {
        switch (server.auth()) {
            case null -> {}
            case Item.Auth stored -> sealed(items, stored).ifPresent(message::setCredential);
            case ServerAuth.ClientCredentials(var client) -> message.setClientCredentials(sealedClient(items, client));
            case ServerAuth.TokenExchange(var client, var connection) ->
                message.setTokenExchange(sealedClient(items, client).setConnection(nullToEmpty(connection)));
            case ServerAuth.GatewayJwt(var audience) ->
                message.setGatewayJwt(GatewayJwt.newBuilder().setAudience(audience == null ? server.url() : audience));
        }
    }

    private static TokenClient.Builder sealedClient(Items items, ServerAuth.Client client) {
        return TokenClient.newBuilder()
                .setTokenUrl(client.tokenUrl())
                .setClientId(client.clientId())
                .setSecret(
                        items.get(Key.of(Kind.SECRET, client.secret())) instanceof Item.Secret set ? set.sealed() : "")
                .addAllScopes(client.scopes())
                .setAudience(nullToEmpty(client.audience()))
                .setResource(nullToEmpty(client.resource()));
    }

    /// Empty until there is one.
    public static String sealedServerKey(Items items) {
        return SigningKeys.of(items, Item.SigningKey.Purpose.SERVERS).stream()
                .findFirst()
                .map(Item.SigningKey::sealed)
                .orElse("");
    }

    public String open(String sealed) {
        return sealed.isEmpty() ? "" : key.open(sealed);
    }

    public Server open(Server sealed) {
        var server = sealed.toBuilder();
        return (switch (sealed.getAuthCase()) {
                    case CREDENTIAL -> server.setCredential(open(sealed.getCredential()));
                    case CLIENT_CREDENTIALS -> server.setClientCredentials(open(sealed.getClientCredentials()));
                    case TOKEN_EXCHANGE -> server.setTokenExchange(open(sealed.getTokenExchange()));
                    case GATEWAY_JWT, AUTH_NOT_SET -> server;
                })
                .build();
    }

    private TokenClient.Builder open(TokenClient sealed) {
        return sealed.toBuilder().setSecret(open(sealed.getSecret()));
    }

    private Credential open(Credential sealed) {
        if (sealed.getValue().isEmpty()) {
            return sealed;
        }
        String scheme = sealed.getValue().startsWith(BEARER) ? BEARER : "";
        return sealed.toBuilder()
                .setValue(scheme + key.open(sealed.getValue().substring(scheme.length())))
                .build();
    }

    public Part to(Role follower, Part part) {
        var shown = part.toBuilder();
        if (part.hasInstallation()) {
            shown.getInstallationBuilder()
                    .setServerKey(
                            follower == Role.PEP ? open(part.getInstallation().getServerKey()) : "");
        } else if (part.hasServer()) {
            shown.setServer(
                    follower == Role.PEP
                            ? open(part.getServer())
                            : part.getServer().toBuilder().clearAuth().build());
        } else if (part.hasGateway() && follower != Role.PDP) {
            shown.getGatewayBuilder().clear();
        } else if (part.getFact().hasCredential()) {
            var fact = shown.getFactBuilder().clearCredential();
            if (follower == Role.PDP) {
                fact.setCredential(open(part.getFact().getCredential()));
            }
        } else if (part.getStore().hasCredential()) {
            var store = shown.getStoreBuilder().clearCredential();
            if (follower == Role.PDP) {
                store.setCredential(open(part.getStore().getCredential()));
            }
        }
        return shown.build();
    }
}
