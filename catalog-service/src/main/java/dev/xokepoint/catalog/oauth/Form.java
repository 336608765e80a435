package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_REQUEST;

import com.google.common.base.CharMatcher;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The parameters of a query or of a form's body. An empty one is absent, and a repeated one is refused (RFC 6749).
record Form(Map<String, List<String>> values) {
    /// Nimbus takes quadratic time over a repeated parameter.
    private static final int MAX_PARAMETERS = 100;

    static Form of(ServeRequest request) {
        String encoded = request.getMethod().equals("POST") ? request.getBody() : request.getQuery();
        if (CharMatcher.is('&').countIn(encoded) >= MAX_PARAMETERS) {
            throw INVALID_REQUEST.because("A request may have " + MAX_PARAMETERS + " parameters at most.");
        }
        try {
            return new Form(URLUtils.parseParameters(encoded));
        } catch (IllegalArgumentException e) {
            throw INVALID_REQUEST.because("The parameters are not valid form encoding.");
        }
    }

    Optional<String> find(String name) {
        List<String> given = values.getOrDefault(name, List.of());
        if (given.size() > 1) {
            throw INVALID_REQUEST.because("The parameter " + name + " may be given only once.");
        }
        return given.stream().filter(value -> !value.isEmpty()).findFirst();
    }

    String require(String name) {
        return find(name).orElseThrow(() -> INVALID_REQUEST.because("The parameter " + name + " is missing."));
    }
}
