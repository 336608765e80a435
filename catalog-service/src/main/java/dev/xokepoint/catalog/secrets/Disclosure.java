package dev.xokepoint.catalog.secrets;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.kit.Role;
import dev.xokepoint.proto.catalog.v1.Credential;
import dev.xokepoint.proto.catalog.v1.Part;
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

    public Credential open(Credential sealed) {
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
        if (part.getServer().hasCredential()) {
            var server = shown.getServerBuilder().clearCredential();
            if (follower == Role.PEP) {
                server.setCredential(open(part.getServer().getCredential()));
            }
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
