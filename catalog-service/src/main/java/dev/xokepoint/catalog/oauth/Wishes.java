package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_GRANT;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_REQUEST;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.UNSUPPORTED_RESPONSE_TYPE;

import dev.xokepoint.catalog.access.Administrators;
import dev.xokepoint.catalog.oauth.Clients.Client;
import dev.xokepoint.kit.Words;
import java.util.Optional;
import java.util.regex.Pattern;

/// Reads authorization requests. Whether a server exists is told only after sign-in, so a stranger learns no names.
record Wishes(Clients clients, Urls urls) {
    private static final Pattern SHA_256 = Pattern.compile("[\\w-]{43}");

    /// A refusal has a way back only if the client and its redirect URI are good. `scope` is ignored.
    Wish read(Form form) {
        Client client = clients.named(form.require("client_id"));
        String redirectUri = form.require("redirect_uri");
        checkRedirect(client, redirectUri, INVALID_REQUEST);
        var back = new Return(redirectUri, form.find("state").orElse(null));
        try {
            return read(form, client, back);
        } catch (OAuthException e) {
            throw e.returning(back);
        }
    }

    /// Throws if the configuration has changed, so that the wish would now be refused or be another agent's.
    void checkAgain(Wish wish, Client client) {
        if (!client.id().equals(wish.clientId()) || !client.agent().equals(wish.agent())) {
            throw INVALID_GRANT.because("It was issued to another client.", "It is agent " + wish.agent() + "'s.");
        }
        checkRedirect(client, wish.back().redirectUri(), INVALID_GRANT);
    }

    private static void checkRedirect(Client client, String uri, OAuthException.Code refusal) {
        if (!client.redirects().test(uri)) {
            throw refusal.because(
                    "The redirect URI is not listed for this client.",
                    "Agent " + client.agent() + " does not list " + Words.clip(uri, 200) + ".");
        }
    }

    private Wish read(Form form, Client client, Return back) {
        if (!form.require("response_type").equals("code")) {
            throw UNSUPPORTED_RESPONSE_TYPE.because("The response_type must be code.");
        }
        String challenge = form.find("code_challenge").orElse("");
        if (!SHA_256.matcher(challenge).matches()
                || !form.find("code_challenge_method").equals(Optional.of("S256"))) {
            throw INVALID_REQUEST.because("PKCE is required: send a code_challenge, with the method S256.");
        }
        String server = null;
        if (!client.id().equals(Administrators.CLIENT)) {
            server = form.find("resource").map(urls::serverAt).orElse(null);
        } else {
            urls.requireAdmin(form.find("resource").orElse(""));
        }
        return new Wish(
                client.id(), client.agent(), back, challenge, server, Details.narrowed(form, urls, server, null));
    }
}
