package dev.xokepoint.tokens;

import com.nimbusds.jose.JWSHeader;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Tells an access token from what else its issuer signs with the same key and the same claims. Few issuers say
/// outright which is which, so a token passes unless something in it betrays another kind.
final class TokenKind {
    /// Keycloak's other values of the claim `typ`.
    private static final Set<String> OTHER_KINDS = Set.of("ID", "Refresh", "Offline", "Logout");

    private TokenKind() {}

    static void requireAccessToken(JWSHeader header, Map<String, Object> claims) {
        String type = header.getType() == null ? "jwt" : header.getType().getType();
        switch (type.toLowerCase(Locale.ROOT)) {
            case "at+jwt", "application/at+jwt" -> {}
            case "jwt", "application/jwt" -> requireAccessClaims(claims);
            default ->
                throw TokenException.invalid("The token's typ is not that of an access token, which is at+jwt or JWT");
        }
    }

    private static void requireAccessClaims(Map<String, Object> claims) {
        if (claims.get("typ") instanceof String kind && OTHER_KINDS.contains(kind)) {
            throw TokenException.invalid("The token's typ claim is " + kind + ", where an access token has Bearer");
        }
        // Before version 25, Keycloak's access tokens had the nonce too.
        if ("Bearer".equals(claims.get("typ"))) {
            return;
        }
        for (String claim : List.of("nonce", "at_hash", "c_hash")) {
            if (claims.containsKey(claim)) {
                throw idToken("it has the claim " + claim);
            }
        }
        if ("id".equals(claims.get("token_use"))) {
            throw idToken("its token_use is id");
        }
        // An application that is both client and API gets access tokens for itself. They have scopes or, from
        // Entra ID, an azpacr.
        if (claims.get("azp") instanceof String client
                && claims.get("aud") instanceof List<?> audiences
                && audiences.contains(client)
                && List.of("scope", "scp", "azpacr").stream().noneMatch(claims::containsKey)) {
            throw idToken("its aud is the client in its azp, and it has no scope");
        }
    }

    private static TokenException idToken(String sign) {
        return TokenException.invalid("The token is an ID token, not an access token: " + sign);
    }
}
