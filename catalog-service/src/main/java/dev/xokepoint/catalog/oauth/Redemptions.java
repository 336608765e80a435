package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_GRANT;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_TARGET;
import static java.util.Objects.requireNonNull;

import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.oauth.Clients.Client;
import dev.xokepoint.catalog.oauth.SignIns.Found;
import dev.xokepoint.catalog.oauth.SignIns.SignIn;
import dev.xokepoint.catalog.oauth.SignIns.Stage;
import dev.xokepoint.catalog.publish.Live;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/// Gives tokens for a code or a refresh token. Each works once, and an `invalid_grant` ends its whole sign-in, since
/// either it was stolen or it no longer stands. An outage ends nothing.
///
/// @param life of a sign-in, however often it is refreshed
record Redemptions(
        Live live, Wishes wishes, SignIns signIns, AccessTokens tokens, Urls urls, Duration life, InstantSource clock) {
    Map<String, Object> code(Client client, Form form) {
        String code = form.require("code");
        String verifier = form.require("code_verifier");
        Optional<String> redirectUri = form.find("redirect_uri");
        return redeem(code, Stage.CODE, client, found -> {
            Wish wish = found.signIn().wish();
            // OAuth 2.1 lets a client leave it out, as PKCE ties the code to its request.
            if (redirectUri.isPresent() && !redirectUri.get().equals(wish.back().redirectUri())) {
                throw INVALID_GRANT.because("The redirect_uri is not that of the authorization request.");
            }
            if (!challengeOf(verifier).equals(wish.challenge())) {
                throw INVALID_GRANT.because("The code_verifier does not match the code_challenge.");
            }
            return wish.isAdministrators()
                    ? forAdministrator(code, found, form)
                    : forAgent(code, found.signIn(), form, clock.instant().plus(life));
        });
    }

    Map<String, Object> refresh(Client client, Form form) {
        String token = form.require("refresh_token");
        return redeem(token, Stage.REFRESH, client, found -> forAgent(token, found.signIn(), form, found.expires()));
    }

    /// RFC 7009. An unknown token is no error, and neither is an access token, which lasts until it expires.
    void revoke(Client client, Form form) {
        String token = form.require("token");
        if (signIns.find(token)
                .filter(found -> found.signIn().wish().clientId().equals(client.id()))
                .isPresent()) {
            signIns.end(token);
        }
    }

    private Map<String, Object> redeem(
            String ticket, Stage stage, Client client, Function<Found, Map<String, Object>> issue) {
        Found found = signIns.find(ticket)
                .orElseThrow(() -> INVALID_GRANT.because(
                        "It is unknown, has expired or was ended. Sign in again.",
                        "The agent is " + client.agent() + "."));
        try {
            if (!found.current() || found.stage() != stage) {
                throw reused(found.signIn());
            }
            wishes.checkAgain(found.signIn().wish(), client);
            return issue.apply(found);
        } catch (OAuthException e) {
            if (e.code == INVALID_GRANT) {
                signIns.end(ticket);
            }
            throw e;
        }
    }

    private Map<String, Object> forAgent(String ticket, SignIn signIn, Form form, Instant ends) {
        Wish wish = signIn.wish();
        String name = requireNonNull(wish.server());
        if (!form.find("resource").map(urls::serverAt).orElse(name).equals(name)) {
            throw INVALID_TARGET.because("The person allowed only " + urls.ofServer(name) + ".");
        }
        Item.Server server = standing(signIn, standing -> {
            standing.requireDelegation(standing.agent(wish.agent()).name(), signIn.consent());
            return standing.server(name);
        });
        Map<String, Object> answer = tokens.forAgent(
                signIn.person(), wish.agent(), server, Details.narrowed(form, urls, name, wish.tools()), ends);
        answer.put(
                "refresh_token",
                signIns.advance(ticket, Stage.REFRESH, signIn, ends).orElseThrow(() -> reused(signIn)));
        return answer;
    }

    private Map<String, Object> forAdministrator(String code, Found found, Form form) {
        form.find("resource").ifPresent(urls::requireAdmin);
        SignIn signIn = found.signIn();
        AdminRole role = standing(signIn, Standing::role);
        // Nobody gets the next ticket.
        if (signIns.advance(code, Stage.CODE, signIn, found.expires()).isEmpty()) {
            throw reused(signIn);
        }
        return tokens.forAdministrator(signIn.person(), role);
    }

    private <T> T standing(SignIn signIn, Function<Standing, T> check) {
        try {
            return live.read(items -> check.apply(new Standing(items, signIn.person(), clock.instant())));
        } catch (OAuthException e) {
            throw e.as(INVALID_GRANT);
        }
    }

    static String challengeOf(String verifier) {
        try {
            return CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(verifier))
                    .getValue();
        } catch (IllegalArgumentException e) {
            throw INVALID_GRANT.because("The code_verifier must be 43 to 128 letters, digits or any of -._~");
        }
    }

    private static OAuthException reused(SignIn signIn) {
        return INVALID_GRANT.because(
                "It was already used, so its sign-in has been ended. Sign in again.",
                "It may have been stolen from agent " + signIn.wish().agent() + ", acting for "
                        + signIn.person().subject() + ".");
    }
}
