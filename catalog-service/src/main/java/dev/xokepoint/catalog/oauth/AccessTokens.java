package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_GRANT;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.xokepoint.catalog.access.Administrators;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.tokens.Claims;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Signs access tokens, and words the token endpoint's answer.
record AccessTokens(Live live, LocalIssuer issuer, Urls urls, InstantSource clock) {
    /// When a client is told to get the next token.
    private static final Duration RENEW_AFTER = Duration.ofMinutes(15);

    private static final Duration MAX_CALL = Duration.ofHours(1);
    private static final Duration ADMINISTRATORS_LIFE = Duration.ofHours(8);

    /// What a gateway reads.
    private static final int MAX_LENGTH = 16_384;

    /// A call may not outlive its token. So the token lasts longer than `expires_in` says, by the time that the server
    /// gives a call, though never past `limit`.
    Map<String, Object> forAgent(
            Person person, String agent, Item.Server server, @Nullable List<String> tools, Instant limit) {
        Instant now = now();
        Instant expires = Collections.min(List.of(
                limit, now.plus(RENEW_AFTER).plus(Collections.min(List.of(server.total(), MAX_CALL)))));
        String url = urls.ofServer(server.name());
        var details = tools == null ? null : Details.claim(url, tools);
        Map<String, Object> answer = answer(
                claims(UUID.randomUUID().toString(), person, agent, url, now, expires)
                        .claim(Details.NAME, details),
                Collections.min(List.of(RENEW_AFTER, Duration.between(now, expires))));
        if (details != null) {
            answer.put(Details.NAME, details);
        }
        return answer;
    }

    /// The trail gets the sign-in before the administrator gets the token.
    Map<String, Object> forAdministrator(Person person, AdminRole role) {
        Instant now = now();
        Instant expires = now.plus(ADMINISTRATORS_LIFE);
        String id = UUID.randomUUID().toString();
        Map<String, Object> answer = answer(
                claims(id, person, Administrators.CLIENT, Administrators.AUDIENCE, now, expires), ADMINISTRATORS_LIFE);
        var change = Change.newBuilder().setStepsInAll(1);
        change.addStepsBuilder()
                .setAction("add")
                .setKind("sign_in")
                .setName(person.subject())
                .setDetail("role: " + Words.of(role) + "; expires: " + expires + "; id: " + id);
        live.useHistory(
                history -> history.outbox().add(new Author(person.subject(), "login"), clock.instant(), change));
        return answer;
    }

    private static JWTClaimsSet.Builder claims(
            String id, Person person, String client, String audience, Instant now, Instant expires) {
        return LocalIssuer.claims(id, person.subject(), person.groups(), client, audience, now, expires)
                .claim(
                        Claims.CONNECTION_ISSUER,
                        person.connection().equals(LocalIssuer.CONNECTION) ? null : person.issuer());
    }

    private Map<String, Object> answer(JWTClaimsSet.Builder claims, Duration life) {
        String token = issuer.sign(live.read(LocalIssuer.Signer::of), claims);
        if (token.length() > MAX_LENGTH) {
            throw INVALID_GRANT.because("The token would be longer than " + MAX_LENGTH
                    + " characters: the subject has too many groups, or the request names too many tools.");
        }
        return new HashMap<>(Map.of("access_token", token, "token_type", "Bearer", "expires_in", life.toSeconds()));
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }
}
