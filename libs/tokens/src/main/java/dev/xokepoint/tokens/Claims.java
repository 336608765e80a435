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
    /// Where the subject of a token of the built-in issuer signed in. No other issuer is believed about this.
    public static final String CONNECTION = "connection";
    /// That connection's issuer then, since its name can pass to another.
    public static final String CONNECTION_ISSUER = "connection_iss";

    private static final Duration NOT_BEFORE_LEEWAY = Duration.ofSeconds(60);

    private Claims() {}

    /// The caller that a token with these claims would be, to try a policy on. No signature vouches for it.
    public static Caller supposed(String json, Connection connection, Instant now) {
        try {
            return TokenVerifier.unexpired(callerOf(JWTClaimsSet.parse(json), connection, Map.of(), now), now);
        } catch (ParseException e) {
            throw TokenException.invalid("The token's claims are malformed: " + e.getMessage());
        }
    }

    /// The keys that lead to a claim.
    public static List<String> path(String name) {
        return name.contains(":") ? List.of(name) : Splitter.on('.').splitToList(name);
    }

    /// The subject that verified claims name, as `connection/id`. Throws a [TokenException].
    public static String subject(Map<String, Object> claims, Connection connection) {
        return subject(claims, connection, connection);
    }

    /// The groups that verified claims name, each as `connection/id`. Throws a [TokenException].
    public static List<String> groups(Map<String, Object> claims, Connection connection) {
        return groups(claims, connection, connection);
    }

    static Caller callerOf(JWTClaimsSet claims, Connection issuer, Map<String, Connection> connections, Instant now) {
        if (claims.getExpirationTime() == null) {
            throw TokenException.invalid("The token has no exp claim, and one that never expires is not taken");
        }
        if (claims.getAudience().isEmpty()) {
            throw TokenException.invalid("The token has no aud claim, which must be "
                    + (issuer.getAudiencesCount() == 0 ? "the server's URL" : "among " + issuer.getAudiencesList()));
        }
        if (claims.getNotBeforeTime() != null
                && now.plus(NOT_BEFORE_LEEWAY)
                        .isBefore(claims.getNotBeforeTime().toInstant())) {
            throw TokenException.invalid("The token's nbf makes it valid from "
                    + claims.getNotBeforeTime().toInstant() + ", which is still to come");
        }
        Map<String, Object> json = claims.toJSONObject();
        Connection home = home(json, issuer, connections);
        return new Caller(
                issuer,
                home,
                subject(json, issuer, home),
                groups(json, issuer, home),
                text(json, issuer.getAgentClaim(), issuer, "agent"),
                Objects.requireNonNullElse(claims.getJWTID(), ""),
                claims.getAudience(),
                Scope.of(claims.getClaims()),
                claims.getExpirationTime().toInstant(),
                json);
    }

    private static Connection home(Map<String, Object> claims, Connection issuer, Map<String, Connection> connections) {
        Object name = issuer.getName().equals(Gate.LOCAL) ? claims.get(CONNECTION) : null;
        Connection home = name == null ? issuer : connections.get(name);
        if (home == null) {
            throw TokenException.invalid(
                    "The token's connection claim is " + name + ", and no connection has that name");
        }
        if (name != null && !home.getIssuer().equals(claims.get(CONNECTION_ISSUER))) {
            throw TokenException.invalid("The token's subject signed in at another issuer than connection " + name
                    + " has now, as its " + CONNECTION_ISSUER + " claim says");
        }
        return home;
    }

    private static String subject(Map<String, Object> claims, Connection issuer, Connection home) {
        return home.getName() + "/" + text(claims, issuer.getSubjectClaim(), issuer, "subject");
    }

    private static String text(Map<String, Object> claims, String name, Connection issuer, String meaning) {
        if (find(claims, name) instanceof String value && !value.isEmpty()) {
            return value;
        }
        throw TokenException.invalid("The token has no " + name + " claim with text in it, which names the " + meaning
                + " at connection " + issuer.getName());
    }

    private static List<String> groups(Map<String, Object> claims, Connection issuer, Connection home) {
        String name = issuer.getGroupsClaim();
        if (name.isEmpty()) {
            return List.of();
        }
        List<?> names = switch (find(claims, name)) {
            case null -> noGroups(claims, name);
            // Some issuers write a lone group without its list.
            case String one -> List.of(one);
            case List<?> many when many.stream().allMatch(String.class::isInstance) -> many;
            default -> throw TokenException.invalid("The token's " + name + " claim is not a list of names");
        };
        return names.stream().map(group -> home.getName() + "/" + group).toList();
    }

    /// Entra ID leaves out a list that is too long. Reading that as empty would pass a condition that keeps a group
    /// out.
    private static List<?> noGroups(Map<String, Object> claims, String name) {
        boolean elsewhere = claims.get("_claim_names") instanceof Map<?, ?> moved
                && (moved.containsKey(name) || moved.containsKey("groups"));
        if (elsewhere || String.valueOf(claims.get("hasgroups")).equals("true")) {
            throw TokenException.invalid("The token has " + (elsewhere ? "_claim_names" : "hasgroups")
                    + " in place of its " + name + " claim: the subject is in too many groups for a token (group"
                    + " overage). Have the issuer list only the groups that are assigned to the application");
        }
        return List.of();
    }

    private static @Nullable Object find(Map<String, Object> claims, String name) {
        Object value = claims;
        for (String step : path(name)) {
            value = value instanceof Map<?, ?> object ? object.get(step) : null;
        }
        return value;
    }
}
