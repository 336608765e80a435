package dev.xokepoint.tokens;

import com.google.common.base.Splitter;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.xokepoint.proto.catalog.v1.Connection;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Reads a caller from the claims that its connection names.
public final class Claims {
    private static final Duration NOT_BEFORE_LEEWAY = Duration.ofSeconds(60);

    private Claims() {}

    /// The caller that a token with these claims would be, to try a policy on. No signature vouches for it.
    public static Caller supposed(String json, Connection connection, Instant now) {
        try {
            return TokenVerifier.unexpired(callerOf(JWTClaimsSet.parse(json), connection, now), now);
        } catch (ParseException e) {
            throw TokenException.invalid("The token's claims are malformed: " + e.getMessage());
        }
    }

    /// The keys that lead to a claim.
    public static List<String> path(String name) {
        return name.contains(":") ? List.of(name) : Splitter.on('.').splitToList(name);
    }

    static Caller callerOf(JWTClaimsSet claims, Connection connection, Instant now) {
        if (claims.getExpirationTime() == null) {
            throw missing("exp");
        }
        if (claims.getAudience().isEmpty()) {
            throw missing("aud");
        }
        if (claims.getNotBeforeTime() != null
                && now.plus(NOT_BEFORE_LEEWAY)
                        .isBefore(claims.getNotBeforeTime().toInstant())) {
            throw TokenException.invalid("The token's nbf is in the future");
        }
        Map<String, Object> json = claims.toJSONObject();
        String prefix = connection.getName() + "/";
        return new Caller(
                connection,
                prefix + text(json, connection.getSubjectClaim()),
                groups(json, connection.getGroupsClaim()).stream()
                        .map(group -> prefix + group)
                        .toList(),
                text(json, connection.getAgentClaim()),
                Objects.requireNonNullElse(claims.getJWTID(), ""),
                claims.getAudience(),
                Scope.of(claims.getClaims()),
                claims.getExpirationTime().toInstant(),
                json);
    }

    private static String text(Map<String, Object> claims, String name) {
        if (find(claims, name) instanceof String value && !value.isEmpty()) {
            return value;
        }
        throw missing(name);
    }

    /// Some issuers write a lone group without its list.
    private static List<?> groups(Map<String, Object> claims, String name) {
        return switch (name.isEmpty() ? null : find(claims, name)) {
            case null -> List.of();
            case String one -> List.of(one);
            case List<?> many when many.stream().allMatch(String.class::isInstance) -> many;
            default -> throw TokenException.invalid("The token's " + name + " claim is not a list of names");
        };
    }

    private static @Nullable Object find(Map<String, Object> claims, String name) {
        Object value = claims;
        for (String step : path(name)) {
            value = value instanceof Map<?, ?> object ? object.get(step) : null;
        }
        return value;
    }

    private static TokenException missing(String claim) {
        return TokenException.invalid("The token has no " + claim + " claim");
    }
}
