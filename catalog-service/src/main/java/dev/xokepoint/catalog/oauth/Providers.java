package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.ACCESS_DENIED;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.TEMPORARILY_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.issuer.Gates;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.secrets.MasterKey;
import dev.xokepoint.kit.Fetch;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.tokens.Claims;
import dev.xokepoint.tokens.Gate;
import dev.xokepoint.tokens.IssuerMetadata;
import dev.xokepoint.tokens.TokenException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/// Xokepoint as an OpenID Connect client of a connection.
final class Providers {
    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final int MAX_BYTES = 64 << 10;

    /// What ties one visit to a provider to its result.
    record Secrets(String state, String nonce, String verifier) {
        static Secrets generate() {
            return new Secrets(new State().getValue(), new Nonce().getValue(), new CodeVerifier().getValue());
        }
    }

    private record Endpoints(URI authorization, URI token, boolean takesBasic, boolean namesItself) {}

    private final Live live;
    private final Gates gates;
    private final MasterKey master;
    private final URI callback;
    private final Remembered<Endpoints> endpoints = new Remembered<>("The identity provider", Providers::discover);

    Providers(Live live, Gates gates, MasterKey master, Urls urls) {
        this.live = live;
        this.gates = gates;
        this.master = master;
        callback = URI.create(urls.of(Urls.CALLBACK));
    }

    private static Endpoints discover(String issuer) throws ParseException {
        var metadata = IssuerMetadata.fetch(issuer);
        return new Endpoints(
                metadata.endpoint("authorization_endpoint"),
                metadata.endpoint("token_endpoint"),
                !(metadata.json().get("token_endpoint_auth_methods_supported") instanceof List<?> methods)
                        || methods.contains("client_secret_basic"),
                metadata.json().get("authorization_response_iss_parameter_supported") instanceof Boolean names
                        && names);
    }

    String signInUrl(Item.Connection connection, Secrets secrets) {
        Item.SignIn client = requireNonNull(connection.signIn());
        var scope = new Scope("openid", "profile", "email");
        client.scopes().forEach(scope::add);
        return new AuthenticationRequest.Builder(ResponseType.CODE, scope, new ClientID(client.clientId()), callback)
                .endpointURI(endpoints.at(connection.issuer()).authorization())
                .state(new State(secrets.state()))
                .nonce(new Nonce(secrets.nonce()))
                .codeChallenge(new CodeVerifier(secrets.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI()
                .toString();
    }

    /// Who signed in, by the provider's `answer`.
    Person person(Item.Connection connection, Secrets secrets, Form answer) {
        Endpoints provider = endpoints.at(connection.issuer());
        // All providers share the callback, so one could pass off another's answer as its own (RFC 9207).
        if (!answer.find("iss").map(connection.issuer()::equals).orElse(!provider.namesItself())) {
            throw failed(connection, "The answer's iss is not the connection's issuer.");
        }
        if (answer.find("error").isPresent()) {
            throw failed(
                    connection,
                    "It answered " + answer.require("error") + ": "
                            + answer.find("error_description").orElse(""));
        }
        Item.SignIn client = requireNonNull(connection.signIn());
        Gate gate = live.read(gates::of);
        Connection trusted = gate.snapshot().connections().stream()
                .filter(each -> each.getName().equals(connection.name())
                        && each.getIssuer().equals(connection.issuer()))
                .findAny()
                .orElseThrow(() -> failed(connection, "The connection has just changed."));
        var validator = new IDTokenValidator(
                new Issuer(connection.issuer()),
                new ClientID(client.clientId()),
                new JWSVerificationKeySelector<>(Set.copyOf(Assertions.ALGORITHMS), gate.keysOf(trusted)),
                null);
        try {
            SignedJWT token = SignedJWT.parse(redeem(provider, client, answer.require("code"), secrets));
            validator.validate(token, new Nonce(secrets.nonce()));
            return person(token.getJWTClaimsSet().toJSONObject(), trusted);
        } catch (CompletionException e) {
            throw failed(
                    connection,
                    "Its token endpoint gave no ID token: " + Words.of(e) + ". Check signIn's clientId and secret.");
        } catch (ParseException | BadJOSEException | JOSEException | TokenException e) {
            throw failed(connection, "Its ID token is not valid: " + Words.of(e) + ".");
        }
    }

    private static Person person(Map<String, Object> claims, Connection connection) throws ParseException {
        String subject = Claims.subject(claims, connection);
        if (Spelling.id("a subject", subject).isPresent()) {
            throw new ParseException("its subject is too long, or has a control character", 0);
        }
        String name = Stream.of("email", "preferred_username", "name")
                .flatMap(claim -> claims.get(claim) instanceof String text ? Stream.of(text) : Stream.empty())
                .findFirst()
                .orElse(subject);
        return new Person(
                subject,
                Claims.groups(claims, connection),
                connection.getIssuer(),
                Words.clip(Invisible.spelled(name), 200));
    }

    private String redeem(Endpoints provider, Item.SignIn client, String code, Secrets secrets) throws ParseException {
        if (code.isBlank()) {
            throw new ParseException("there was no code", 0);
        }
        var grant =
                new AuthorizationCodeGrant(new AuthorizationCode(code), callback, new CodeVerifier(secrets.verifier()));
        var id = new ClientID(client.clientId());
        String secret = client.secret();
        HTTPRequest form = (secret == null
                        ? new TokenRequest.Builder(provider.token(), id, grant)
                        : new TokenRequest.Builder(
                                provider.token(),
                                provider.takesBasic()
                                        ? new ClientSecretBasic(id, open(secret))
                                        : new ClientSecretPost(id, open(secret)),
                                grant))
                .build()
                .toHTTPRequest();
        var request =
                HttpRequest.newBuilder(provider.token()).POST(HttpRequest.BodyPublishers.ofString(form.getBody()));
        form.getHeaderMap().forEach((name, values) -> request.header(name, values.getFirst()));
        byte[] body = Fetch.json(request, TIMEOUT, MAX_BYTES).join();
        if (JSONObjectUtils.parse(new String(body, UTF_8)).get("id_token") instanceof String token) {
            return token;
        }
        throw new ParseException("there is none", 0);
    }

    private Secret open(String name) {
        return live.read(items -> Optional.ofNullable((Item.Secret) items.get(Key.of(Kind.SECRET, name))))
                .map(secret -> new Secret(master.open(secret.sealed())))
                .orElseThrow(() -> TEMPORARILY_UNAVAILABLE.because(
                        "Sign-in is not fully set up. Tell an administrator of Xokepoint.",
                        "Run: xokepoint secret set " + name));
    }

    private static OAuthException failed(Item.Connection connection, String cause) {
        return ACCESS_DENIED.because(
                "The sign-in at " + connection.name()
                        + " did not succeed. Try again, or ask an administrator of Xokepoint, whose log has the cause.",
                cause);
    }
}
