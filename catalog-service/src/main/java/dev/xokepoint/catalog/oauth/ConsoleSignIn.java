package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.FORBIDDEN;

import dev.xokepoint.catalog.access.Administrators;
import java.util.List;
import java.util.Map;
import java.util.Set;
/// The console's side of the flow that `xokepoint login` uses. Its code is redeemed in this process.

public final class ConsoleSignIn {
    public static final String CALLBACK = "/sign-in/callback";

    private final Trips trips;
    private final Clients clients;
    private final Redemptions redemptions;
    private final Urls urls;

    ConsoleSignIn(Trips trips, Clients clients, Redemptions redemptions, Urls urls) {
        this.trips = trips;
        this.clients = clients;
        this.redemptions = redemptions;
        this.urls = urls;
    }

    /// Those at which people can sign in.
    public Set<String> connections() {
        return trips.open().keySet();
    }

    /// What a connection's sign-in client must list at its provider.
    public String providersRedirectUri() {
        return urls.of(Urls.CALLBACK);
    }

    /// Where to send the browser.
    public String start(String connection, String state, String verifier) {
        return Urls.withQuery(
                urls.of(Urls.AUTHORIZE),
                Map.of(
                        "response_type",
                        "code",
                        "client_id",
                        Administrators.CLIENT,
                        "redirect_uri",
                        urls.console(),
                        "resource",
                        urls.admin().url(),
                        "code_challenge",
                        Redemptions.challengeOf(verifier),
                        "code_challenge_method",
                        "S256",
                        "state",
                        state,
                        "connection",
                        connection));
    }

    /// Returns the administrator's token.
    public String redeem(String code, String verifier) {
        var form = new Form(Map.of(
                "code", List.of(code), "code_verifier", List.of(verifier), "redirect_uri", List.of(urls.console())));
        try {
            return String.valueOf(
                    redemptions.code(clients.named(Administrators.CLIENT), form).get("access_token"));
        } catch (OAuthException e) {
            throw FORBIDDEN.because("The sign-in's code was refused. " + e.sentence());
        }
    }
}
