package dev.xokepoint.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.kit.Trust;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/// Gets an administrator's token from the built-in issuer: an authorization code with PKCE, on a loopback port.
final class BrowserSignIn {
    private static final ClientID CLIENT = new ClientID("urn:xokepoint:cli");
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int PATIENCE_MINUTES = 10;

    private final Issuer issuer;
    private final URI resource;
    private final State state = new State();
    private final CodeVerifier verifier = new CodeVerifier();
    private final CompletableFuture<AuthorizationResponse> returned = new CompletableFuture<>();

    BrowserSignIn(String adminUrl) {
        JsonNode metadata = new AdminApi(adminUrl, "", "Nothing answers at " + adminUrl + ".").resourceMetadata();
        issuer = new Issuer(
                AdminApi.remoteUrl(metadata.at("/authorization_servers/0").asString("")));
        // Never the one that it claims: the issuer must know where its token will be sent.
        resource = URI.create(adminUrl);
    }

    /// `browser` gets the link at which to sign in.
    String token(Consumer<URI> browser) {
        try {
            var endpoints = AuthorizationServerMetadata.resolve(issuer, TIMEOUT_MILLIS, TIMEOUT_MILLIS);
            HttpServer listener = HttpServer.create(
                    new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/callback", this::receive);
            listener.start();
            try {
                URI callback =
                        URI.create("http://127.0.0.1:" + listener.getAddress().getPort() + "/callback");
                browser.accept(new AuthorizationRequest.Builder(ResponseType.CODE, CLIENT)
                        .endpointURI(
                                URI.create(AdminApi.remoteUrl(String.valueOf(endpoints.getAuthorizationEndpointURI()))))
                        .redirectionURI(callback)
                        .resource(resource)
                        .state(state)
                        .codeChallenge(verifier, CodeChallengeMethod.S256)
                        .build()
                        .toURI());
                return redeem(
                        returned.orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES).join(), callback, endpoints);
            } finally {
                listener.stop(0);
            }
        } catch (CompletionException e) {
            throw new CommandException("Nobody signed in within " + PATIENCE_MINUTES + " minutes.", e);
        } catch (GeneralException | IOException e) {
            throw new CommandException("Cannot sign in at " + issuer + ": " + Trust.explain(e) + ".", e);
        }
    }

    /// Any page can send a browser here, so only the answer to this request ends the wait.
    private void receive(HttpExchange exchange) throws IOException {
        AuthorizationResponse response;
        try {
            response =
                    AuthorizationResponse.parse(URI.create("http://127.0.0.1").resolve(exchange.getRequestURI()));
        } catch (ParseException e) {
            response = null;
        }
        boolean ours = response != null && state.equals(response.getState()) && issuer.equals(response.getIssuer());
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(ours ? 200 : 400, 0);
            exchange.getResponseBody()
                    .write((ours ? "You can go back to the terminal." : "This is no answer to xokepoint login.")
                            .getBytes(UTF_8));
        }
        if (ours) {
            returned.complete(response);
        }
    }

    private String redeem(AuthorizationResponse response, URI callback, AuthorizationServerMetadata endpoints)
            throws IOException, ParseException {
        if (!response.indicatesSuccess()) {
            throw refused(response.toErrorResponse().getErrorObject());
        }
        var grant = new AuthorizationCodeGrant(response.toSuccessResponse().getAuthorizationCode(), callback, verifier);
        var request = new TokenRequest.Builder(endpoints.getTokenEndpointURI(), CLIENT, grant)
                .resource(resource)
                .build()
                .toHTTPRequest();
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        TokenResponse answer = TokenResponse.parse(request.send());
        if (!answer.indicatesSuccess()) {
            throw refused(answer.toErrorResponse().getErrorObject());
        }
        return answer.toSuccessResponse().getTokens().getAccessToken().getValue();
    }

    private static CommandException refused(ErrorObject error) {
        return new CommandException("The sign-in was refused: "
                + Objects.requireNonNullElse(error.getDescription(), String.valueOf(error.getCode())));
    }
}
