package dev.xokepoint.mcp.credentials;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.oauth2.sdk.token.TokenTypeURI;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.mcp.upstream.Credential;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Gives each call and each discovery its credential, and keeps the tokens. Thread-safe, and never blocks.
public final class ServerCredentials {
    private static final int MAX_TOKENS = 20_000;

    /// `proof` tells apart one caller's own tokens, so that a narrow one never gets what a wide one was given.
    private record Key(Auth auth, String subject, String agent, String proof) {}

    private final InstantSource clock;
    private final LoadingCache<Key, KeptToken> tokens;

    public ServerCredentials(InstantSource clock) {
        this.clock = clock;
        tokens = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumSize(MAX_TOKENS)
                .expireAfterAccess(TokenEndpoint.MAX_LIFE)
                .build(_ -> new KeptToken(clock));
    }

    /// Null if the server gets none. Nothing is fetched until a request needs it.
    public @Nullable Credential of(Auth auth, Party party) {
        return switch (auth) {
            case Auth.Fixed fixed -> fixed.credential();
            case Auth.ClientCredentials client -> forAll(auth, client.endpoint());
            case Auth.Exchange exchange -> exchanged(exchange, party);
            case Auth.Jwt jwt -> forOne(auth, party, "", () -> jwt.key().sign(party, jwt.audience(), clock.instant()));
        };
    }

    private Credential exchanged(Auth.Exchange auth, Party party) {
        TokenEndpoint endpoint = auth.endpoint();
        String connection = endpoint.client().getConnection();
        if (!connection.isEmpty() && connection.equals(party.issuer())) {
            return forOne(
                    auth,
                    party,
                    Credentials.digest(party.token()),
                    () -> endpoint.exchange(party.token(), TokenTypeURI.ACCESS_TOKEN));
        }
        // A connection's endpoint need not trust the gateway's key, and it does know the gateway's client.
        if (!connection.isEmpty() && party.isDiscovery()) {
            return forAll(auth, endpoint);
        }
        return forOne(auth, party, "", () -> {
            Token signed = auth.key().sign(party, endpoint.client().getTokenUrl(), clock.instant());
            return endpoint.exchange(signed.value(), TokenTypeURI.JWT);
        });
    }

    private Credential forAll(Auth auth, TokenEndpoint endpoint) {
        return kept(new Key(auth, "", "", ""), endpoint::forClient);
    }

    private Credential forOne(Auth auth, Party party, String proof, Supplier<Token> source) {
        return party.agent().isEmpty() && !party.isDiscovery()
                ? NoCredentialException.always("It would name the agent, which this gateway has not been told of yet.")
                : kept(new Key(auth, party.subject(), party.agent(), proof), source);
    }

    private Credential kept(Key key, Supplier<Token> source) {
        return new Credential() {
            @Override
            public CompletableFuture<Header> current() {
                return tokens.get(key).current(source);
            }

            @Override
            public void refused(Header header) {
                tokens.get(key).drop(header);
            }
        };
    }
}
