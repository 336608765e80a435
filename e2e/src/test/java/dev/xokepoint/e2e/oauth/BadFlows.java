package dev.xokepoint.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.gen.OctetSequenceKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.xokepoint.e2e.oauth.Browser.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;

/// Flows that differ from a good one in one way each.
final class BadFlows {
    /// `refusal` is the status of the last answer, and then what it or its redirect must say.
    record Flow(String name, int status, String refusal, Callable<Page> run) {}

    private static final String STALE = "already used, or was opened in another browser";
    private static final String CLI = "urn:xokepoint:cli";

    private final List<Flow> flows = new ArrayList<>();
    private final Office office;
    private final Provider provider;
    private final App app;
    private final App robot;
    private final JWK strangersKey = new RSAKeyGenerator(2048).keyID("provider").generate();
    private final JWK sharedKey =
            new OctetSequenceKeyGenerator(256).keyID("provider").generate();
    private final long now = Instant.now().getEpochSecond();

    BadFlows(Office office) throws JOSEException {
        this.office = office;
        provider = office.provider;
        app = office.app("assistant");
        robot = office.app("robot");
    }

    /// Each expects someone in the group `ops` to sign in.
    List<Flow> all() {
        requests();
        signIns();
        confirmations();
        codes();
        assertions();
        subjectTokens();
        return flows;
    }

    private void add(String name, int status, String refusal, Callable<Page> run) {
        flows.add(new Flow(name, status, refusal, run));
    }

    private void requests() {
        String unknown = "No agent has this client";
        String unlisted = "redirect URI is not listed";
        add("unknown client", 400, unknown, () -> office.app("nobody").authorize());
        add("agent with no client", 400, unknown, () -> office.app("plain").authorize());
        add(
                "made-up registration",
                400,
                unknown,
                () -> office.app("dynamic:robot:0").authorize());
        add(
                "unlisted document",
                400,
                unknown,
                () -> office.app(office.document("unlisted")).authorize());
        add(
                "document of another id",
                503,
                "client_id is not its URL",
                () -> office.app(office.document("impostor")).authorize());
        add(
                "redirect to another host",
                400,
                unlisted,
                () -> app.authorize("redirect_uri", "https://app.example.com.invalid/back"));
        add("redirect to another path", 400, unlisted, () -> app.authorize("redirect_uri", Office.CALLBACK + "/x"));
        add(
                "redirect that was not registered",
                400,
                unlisted,
                () -> office.app(
                                office.register("http://127.0.0.1/callback/a").text("client_id"),
                                Office.CALLBACK + "/b")
                        .authorize());
        add(
                "registration with one unlisted URI",
                400,
                "invalid_redirect_uri",
                () -> office.register("http://localhost/callback", "https://app.example.com/back"));
        add("registration with no URI", 400, "invalid_client_metadata", office::register);
        add("repeated parameter", 400, "only once", () -> app.browser().open(app.link() + "&client_id=robot"));
        add("no PKCE", 303, "PKCE", () -> app.authorize("code_challenge", ""));
        add("plain PKCE", 303, "PKCE", () -> app.authorize("code_challenge_method", "plain"));
        add("implicit flow", 303, "unsupported_response_type", () -> app.authorize("response_type", "token"));
        add(
                "resource elsewhere",
                303,
                "invalid_target",
                () -> app.authorize("resource", "https://other.invalid/mcp/git"));
        add("unknown server", 400, "unknown or disabled", () -> app.authorize("resource", office.url("nothing")));
        add("agent asks for the admin API", 303, "invalid_target", () -> app.authorize("resource", office.adminUrl()));
        add(
                "login asks for a server",
                303,
                "invalid_target",
                () -> office.app(CLI).authorize());
        add(
                "login for another site's admin API",
                303,
                "invalid_target",
                () -> office.app(CLI).authorize("resource", "https://admin.invalid"));
        add(
                "login of no administrator",
                403,
                "is no administrator",
                () -> office.app(CLI).authorize("resource", office.adminUrl()));
        add(
                "details of another type",
                303,
                "invalid_authorization_details",
                () -> app.authorize("authorization_details", "[{\"type\":\"x\"}]"));
        add(
                "details for another server",
                303,
                "invalid_authorization_details",
                () -> app.authorize("authorization_details", office.details("wiki", "read")));
        add("state too long", 400, "too long", () -> app.authorize("state", "s".repeat(3000)));
        add("body too large", 413, "65536", () -> app.redeem("c".repeat(70_000)));
        add("provider without metadata", 503, "cannot be used", () -> app.authorize("connection", "partner"));
    }

    private void signIns() {
        idToken(
                "of another issuer",
                claims -> provider.sign(claims.issuer(provider.site().url())));
        idToken("for another client", claims -> provider.sign(claims.audience("other")));
        idToken("with another nonce", claims -> provider.sign(claims.claim("nonce", "other")));
        idToken("that has expired", claims -> provider.sign(claims.claim("exp", now - 600)));
        idToken("by another key", claims -> Provider.sign(strangersKey, claims));
        idToken("by a symmetric key", claims -> Provider.sign(sharedKey, claims));
        idToken("with no signature", claims -> new PlainJWT(claims.build()).serialize());
        add("callback in another browser", 400, STALE, () -> office.browser().open(callback()));
        add(
                "callback from another issuer",
                403,
                "did not succeed",
                () -> app.browser().open(callback().replace("iss=http", "iss=https")));
        add("callback used twice", 400, STALE, () -> {
            String callback = callback();
            assertThat(app.browser().open(callback).status()).isEqualTo(200);
            return app.browser().open(callback);
        });
        for (String subject : List.of("outsider", "lapsed")) {
            add("no consent for " + subject, 403, "may not act for corp/" + subject, () -> {
                provider.signsIn(subject, "sales");
                return app.authorize();
            });
        }
    }

    private void idToken(String fault, Function<JWTClaimsSet.Builder, String> signer) {
        add("ID token " + fault, 403, "did not succeed", () -> {
            provider.signsIn("olga", List.of("ops"), signer);
            return app.authorize();
        });
    }

    private String callback() {
        String atProvider = app.browser().send("GET", app.link(), "").header("Location");
        return app.browser().send("GET", atProvider, "").header("Location");
    }

    private void confirmations() {
        Browser browser = office.browser();
        Supplier<Page> asked = () -> browser.open(app.link());
        add("denied", 303, "access_denied", () -> browser.submit(asked.get(), Map.of("decision", "deny")));
        add(
                "form without its ticket",
                400,
                STALE,
                () -> browser.submit(asked.get(), Map.of("decision", "allow", "ticket", "")));
        add("form in another browser", 400, STALE, () -> office.browser().allow(asked.get()));
        add(
                "form for another server",
                400,
                "not offered",
                () -> browser.submit(asked.get(), Map.of("decision", "allow", "server", "wiki")));
        add("form sent twice", 400, STALE, () -> {
            Page page = asked.get();
            assertThat(browser.allow(page).answer()).containsKey("code");
            return browser.allow(page);
        });
        add(
                "form's ticket as a code",
                400,
                "invalid_grant",
                () -> app.redeem(asked.get().body().replaceFirst("(?s).*value=\"\\w+:([\\w.]+)\".*", "$1")));
    }

    private void codes() {
        add("wrong verifier", 400, "does not match", () -> app.redeem(app.code(), "code_verifier", "w".repeat(43)));
        add("no verifier", 400, "code_verifier is missing", () -> app.redeem(app.code(), "code_verifier", ""));
        add(
                "altered redirect",
                400,
                "redirect_uri is not",
                () -> app.redeem(app.code(), "redirect_uri", "http://127.0.0.1:4712/callback"));
        add(
                "code of another client",
                400,
                "another client",
                () -> office.app(CLI).redeem(app.code(), "resource", office.adminUrl()));
        add(
                "code for another server",
                400,
                "invalid_target",
                () -> app.redeem(app.code(), "resource", office.url("wiki")));
        add("code without the agent's key", 401, "private_key_jwt", () -> robot.redeem(robot.code()));
        add("expired code", 400, "has expired", () -> {
            String code = app.code();
            office.age("corp/olga", Duration.ofSeconds(61));
            return app.redeem(code);
        });
        add("reused code, and then what it gave", 400, "was ended", () -> {
            String code = app.code();
            Page tokens = app.redeem(code);
            assertThat(app.redeem(code).body()).contains("already used");
            return app.refresh(tokens);
        });
        add("reused refresh token, and then its successor", 400, "was ended", () -> {
            Page first = app.signIn();
            Page second = app.refresh(first);
            assertThat(app.refresh(first).body()).contains("already used");
            return app.refresh(second);
        });
        add(
                "refresh token as a code",
                400,
                "invalid_grant",
                () -> app.redeem(app.signIn().text("refresh_token")));
        add(
                "refresh by another client",
                400,
                "another client",
                () -> office.app(office.document("editor")).refresh(app.signIn()));
        add(
                "refresh for another server",
                400,
                "invalid_target",
                () -> app.refresh(app.signIn(), "resource", office.url("wiki")));
        add("refresh past the sign-in's life", 400, "has expired", () -> {
            Page first = app.signIn();
            office.age("corp/olga", Duration.ofHours(23));
            Page second = app.refresh(first);
            office.age("corp/olga", Duration.ofHours(1));
            return app.refresh(second);
        });
        add("revoked refresh token", 400, "was ended", () -> {
            Page tokens = app.signIn();
            assertThat(app.revoke(tokens).status()).isEqualTo(200);
            return app.refresh(tokens);
        });
    }

    private void assertions() {
        String unsigned = "not signed by a key";
        assertion("by another key", unsigned, claims -> Provider.sign(strangersKey, claims));
        assertion("by a symmetric key", unsigned, claims -> Provider.sign(sharedKey, claims));
        assertion("with no signature", "not a signed JWT", claims -> new PlainJWT(claims.build()).serialize());
        assertion("left out", "private_key_jwt", _ -> "");
        assertion("for another audience", "aud must", claims -> signed(claims.audience(provider.issuer())));
        assertion("for two audiences", "aud must", claims -> signed(claims.audience(List.of(office.issuer, "other"))));
        assertion("of another issuer", "iss and sub", claims -> signed(claims.issuer("assistant")));
        assertion("that has expired", "exp must", claims -> signed(claims.claim("exp", now - 1)));
        assertion("that lasts a day", "exp must", claims -> signed(claims.claim("exp", now + 86_400)));
        assertion("with no jti", "jti", claims -> signed(claims.jwtID(null)));
        assertion("used twice", "jti", claims -> {
            assertThat(robot.exchange(signed(claims), provider.sign(office.subjectToken()))
                            .status())
                    .isEqualTo(200);
            return signed(claims);
        });
        add(
                "exchange by a client with no key",
                400,
                "unauthorized_client",
                () -> app.exchange("", provider.sign(office.subjectToken())));
    }

    private void assertion(String fault, String refusal, Function<JWTClaimsSet.Builder, String> signer) {
        add(
                "assertion " + fault,
                401,
                refusal,
                () -> robot.exchange(signer.apply(robot.assertion()), provider.sign(office.subjectToken())));
    }

    private String signed(JWTClaimsSet.Builder assertion) {
        return Provider.sign(office.listedKey, assertion);
    }

    private void subjectTokens() {
        String git = office.url("git");
        subjectToken(
                "of another issuer",
                "No connection has",
                claims -> provider.sign(claims.issuer("https://other.invalid")));
        subjectToken("by another key", "not signed", claims -> Provider.sign(strangersKey, claims));
        subjectToken("by a symmetric key", "not signed", claims -> Provider.sign(sharedKey, claims));
        subjectToken("that has expired", "expired", claims -> provider.sign(claims.claim("exp", now - 1)));
        subjectToken("that is an ID token", "ID token", claims -> provider.sign(claims.audience("robot-app")));
        subjectToken(
                "for another audience",
                "neither for this server",
                claims -> provider.sign(claims.claim("azp", "portal")));
        subjectToken(
                "of another agent",
                "another agent",
                claims -> provider.sign(claims.claim("azp", "assistant-app").audience(git)));
        subjectToken(
                "that lets another act",
                "another actor",
                claims -> provider.sign(
                        claims.claim("azp", "portal").audience(git).claim("may_act", Map.of("sub", "assistant-app"))));
        subjectToken(
                "with no delegation", "no delegation", claims -> provider.sign(claims.claim("groups", List.of("eng"))));
        subjectToken(
                "of the built-in issuer for another agent",
                "another agent",
                _ -> app.signIn().text("access_token"));
        subjectToken(
                "of the built-in issuer for another server",
                "neither for this server",
                claims -> robot.exchange(
                                signed(robot.assertion()), provider.sign(claims), "resource", office.url("wiki"))
                        .text("access_token"));
        subjectToken("of an administrator", "administrator", _ -> {
            provider.signsIn("sam", "security", "ops");
            return office.app(CLI).signIn("resource", office.adminUrl()).text("access_token");
        });
        add(
                "exchange for the admin API",
                400,
                "invalid_target",
                () -> robot.exchange(
                        signed(robot.assertion()),
                        provider.sign(office.subjectToken()),
                        "resource",
                        office.adminUrl()));
    }

    private void subjectToken(String fault, String refusal, Function<JWTClaimsSet.Builder, String> signer) {
        add(
                "subject token " + fault,
                400,
                refusal,
                () -> robot.exchange(signed(robot.assertion()), signer.apply(office.subjectToken())));
    }
}
