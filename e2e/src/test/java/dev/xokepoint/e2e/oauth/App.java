package dev.xokepoint.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.auth.JWTAuthentication;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.xokepoint.e2e.oauth.Browser.Page;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/// A client of the built-in issuer, with one person's browser. In each request, `changes` are names and values that
/// replace the right ones. An empty value leaves a parameter out.
public record App(Office office, Browser browser, String id, String redirectUri) {
    static final String VERIFIER = "canary-verifier-" + "v".repeat(32);
    static final String STATE = "a state & <more>";

    static String challengeOf(String verifier) {
        return CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(verifier))
                .getValue();
    }

    String link(String... changes) {
        return office.issuer + "/oauth/authorize?"
                + form(
                        Map.of(
                                "response_type",
                                "code",
                                "redirect_uri",
                                redirectUri,
                                "state",
                                STATE,
                                "scope",
                                "offline_access whatever",
                                "code_challenge",
                                challengeOf(VERIFIER),
                                "code_challenge_method",
                                "S256",
                                "resource",
                                office.url("git"),
                                "connection",
                                "corp"),
                        changes);
    }

    Page authorize(String... changes) {
        return browser.open(link(changes));
    }

    String code(String... changes) {
        Page back = browser.allow(authorize(changes));
        assertThat(back.header("Location")).as(back.body()).startsWith(redirectUri + "?");
        assertThat(back.answer()).containsEntry("state", STATE).containsEntry("iss", office.issuer);
        return back.answer().get("code");
    }

    Page redeem(String code, String... changes) {
        return token(
                Map.of(
                        "grant_type", "authorization_code",
                        "code", code,
                        "code_verifier", VERIFIER,
                        "redirect_uri", redirectUri),
                changes);
    }

    /// The token endpoint's answer.
    public Page signIn(String... changes) {
        Page tokens = redeem(code(changes));
        assertThat(tokens.status()).as(tokens.body()).isEqualTo(200);
        return tokens;
    }

    public Page refresh(Page tokens, String... changes) {
        return token(Map.of("grant_type", "refresh_token", "refresh_token", tokens.text("refresh_token")), changes);
    }

    Page revoke(Page tokens) {
        return browser.send(
                "POST", office.issuer + "/oauth/revoke", form(Map.of("token", tokens.text("refresh_token"))));
    }

    Page exchange(String assertion, String subjectToken, String... changes) {
        return token(
                Map.of(
                        "grant_type",
                        "urn:ietf:params:oauth:grant-type:token-exchange",
                        "client_assertion",
                        assertion,
                        "subject_token",
                        subjectToken,
                        "subject_token_type",
                        "urn:ietf:params:oauth:token-type:access_token",
                        "resource",
                        office.url("git")),
                changes);
    }

    JWTClaimsSet.Builder assertion() {
        return new JWTClaimsSet.Builder()
                .issuer(id)
                .subject(id)
                .audience(office.issuer)
                .jwtID(UUID.randomUUID().toString())
                .claim("exp", Instant.now().getEpochSecond() + 60);
    }

    private Page token(Map<String, String> right, String... changes) {
        return browser.send("POST", office.issuer + "/oauth/token", form(right, changes));
    }

    private String form(Map<String, String> right, String... changes) {
        Map<String, String> all = new HashMap<>(right);
        all.put("client_id", id);
        for (int i = 0; i < changes.length; i += 2) {
            all.put(changes[i], changes[i + 1]);
        }
        all.values().removeIf(String::isEmpty);
        if (all.containsKey("client_assertion")) {
            all.put("client_assertion_type", JWTAuthentication.CLIENT_ASSERTION_TYPE);
        }
        return Browser.encode(all);
    }
}
