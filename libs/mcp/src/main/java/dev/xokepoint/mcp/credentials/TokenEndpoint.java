package dev.xokepoint.mcp.credentials;

import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ClientCredentialsGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.token.TokenTypeURI;
import com.nimbusds.oauth2.sdk.token.TypelessToken;
import com.nimbusds.oauth2.sdk.tokenexchange.TokenExchangeGrant;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import dev.xokepoint.kit.Fetch;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.TokenClient;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;

/// Asks an OAuth token endpoint. Its methods block, and throw a [NoCredentialException].
public record TokenEndpoint(TokenClient client) {
    /// It leaves a handshake some of its time.
    private static final Duration TIMEOUT = Duration.ofSeconds(4);

    private static final int MAX_BYTES = 64 << 10;
    private static final Duration UNSTATED_LIFE = Duration.ofMinutes(1);
    static final Duration MAX_LIFE = Duration.ofHours(1);
    private static final Pattern FITS_A_HEADER = Pattern.compile("[!-~]{1,16384}");

    /// Nothing else of a refusal is quoted, since it may repeat the secret or the caller's token.
    private static final Pattern ERROR =
            Pattern.compile("\"error\"\\s*:\\s*\"(invalid_(request|client|grant|scope|target"
                    + "|token)|unauthorized_client|unsupported_grant_type|access_denied)\"");

    Token forClient() {
        return ask(new ClientCredentialsGrant());
    }

    Token exchange(String subjectToken, TokenTypeURI type) {
        Token token = ask(new TokenExchangeGrant(new TypelessToken(subjectToken), type));
        // The signature is what makes it usable, and the rest of a JWT can be spelled in several ways.
        if (token.value().contains(subjectToken.substring(subjectToken.lastIndexOf('.') + 1))) {
            throw failure("it handed back the token that it was given, which no server may have");
        }
        return token;
    }

    private Token ask(AuthorizationGrant grant) {
        BearerAccessToken token;
        try {
            byte[] answer = Fetch.json(request(grant), TIMEOUT, MAX_BYTES).join();
            token = BearerAccessToken.parse(JSONObjectUtils.parse(new String(answer, StandardCharsets.UTF_8)));
        } catch (CompletionException e) {
            Throwable cause = Futures.cause(e);
            var code = ERROR.matcher(cause instanceof Fetch.StatusException refusal ? refusal.body() : "");
            throw failure(Words.of(cause) + (code.find() ? ", " + code.group(1) : ""));
        } catch (ParseException | IllegalArgumentException e) {
            throw failure("its answer is not JSON with an access_token of token_type Bearer");
        }
        if (!FITS_A_HEADER.matcher(token.getValue()).matches()) {
            throw failure("its token is not 1 to 16,384 visible ASCII characters");
        }
        long life = Math.min(token.getLifetime(), MAX_LIFE.toSeconds());
        return new Token(token.getValue(), life > 0 ? Duration.ofSeconds(life) : UNSTATED_LIFE);
    }

    private HttpRequest.Builder request(AuthorizationGrant grant) {
        URI url = URI.create(client.getTokenUrl());
        var request = new TokenRequest.Builder(
                url, new ClientSecretBasic(new ClientID(client.getClientId()), new Secret(client.getSecret())), grant);
        request.scope(Scope.parse(client.getScopesList()));
        if (!client.getAudience().isEmpty()) {
            request.customParameter("audience", client.getAudience());
        }
        if (!client.getResource().isEmpty()) {
            request.resource(URI.create(client.getResource()));
        }
        HTTPRequest form = request.build().toHTTPRequest();
        return HttpRequest.newBuilder(url)
                .header("Authorization", form.getAuthorization())
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form.getBody()));
    }

    private static NoCredentialException failure(String clause) {
        return new NoCredentialException("Its token endpoint failed: " + clause + ".");
    }

    @Override
    public String toString() {
        return client.getClientId();
    }
}
