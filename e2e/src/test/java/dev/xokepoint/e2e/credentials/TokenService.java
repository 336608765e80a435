package dev.xokepoint.e2e.credentials;

import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.util.MultivaluedMapUtils;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.e2e.Site;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/// A token endpoint for each server, at that server's name, and an issuer's keys.
final class TokenService implements Host.Handler {
    enum Fault {
        HANGS_UP,
        REFUSES,
        ECHOES
    }

    record Issued(String server, Map<String, String> form) {}

    final Map<String, Fault> faults = new ConcurrentHashMap<>();
    private final Map<String, Issued> issued = new ConcurrentHashMap<>();
    private final String keys;

    TokenService(String keys) {
        this.keys = keys;
    }

    /// It has characters that HTTP Basic must encode.
    static String secretOf(String server) {
        return "canary-" + server + "-secret:+%";
    }

    /// What a token was given for.
    Issued behind(String token) {
        return Objects.requireNonNull(issued.get(token), "The token was not issued here");
    }

    @Override
    public void answer(Host.Request request, HttpExchange http) throws IOException {
        String server = request.name();
        Map<String, String> form = MultivaluedMapUtils.toSingleValuedMap(URLUtils.parseParameters(request.body()));
        Fault fault = faults.get(server);
        if (server.equals("keys")) {
            Site.answer(http, 200, keys);
        } else if (server.equals("fact")) {
            Site.answer(http, 200, "{\"open\":true}");
        } else if (fault == Fault.HANGS_UP) {
            http.close();
        } else if (fault == Fault.REFUSES || !isClient(request)) {
            Site.answer(http, 401, "{\"error\":\"invalid_client\",\"error_description\":\"" + secretOf(server) + "\"}");
        } else {
            String token = fault == Fault.ECHOES ? form.get("subject_token") : "issued-" + UUID.randomUUID();
            issued.put(token, new Issued(server, form));
            Site.answer(
                    http,
                    200,
                    "{\"access_token\":\"%s\",\"token_type\":\"Bearer\",\"expires_in\":%d}"
                            .formatted(token, server.equals("brief") ? 2 : 600));
        }
    }

    private static boolean isClient(Host.Request request) {
        try {
            var client = ClientSecretBasic.parse(request.header("Authorization"));
            return client.getClientID().getValue().equals("gateway")
                    && client.getClientSecret().getValue().equals(secretOf(request.name()));
        } catch (ParseException e) {
            return false;
        }
    }
}
