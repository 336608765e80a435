package dev.xokepoint.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// An identity provider on loopback, at which a new member of `staff` is signed in each time, and their browser.
final class Staff implements AutoCloseable {
    private static final Pattern HIDDEN = Pattern.compile("type=\"hidden\" name=\"(\\w+)\" value=\"([^\"]*)\"");

    private final RSAKey key = new RSAKeyGenerator(2048).keyID("staff").generate();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final AtomicInteger people = new AtomicInteger();

    Staff() throws IOException, JOSEException {
        serve(
                "/.well-known/openid-configuration",
                _ -> Map.of(
                        "issuer", url(),
                        "authorization_endpoint", url() + "/authorize",
                        "token_endpoint", url() + "/token",
                        "jwks_uri", url() + "/keys"));
        serve("/keys", _ -> new JWKSet(key).toJSONObject());
        // The code is the nonce, so nothing has to be remembered.
        serve("/token", form -> Map.of("id_token", sign(person("xokepoint").claim("nonce", field(form, "code")))));
        server.start();
    }

    private void serve(String path, Function<String, Object> answer) {
        server.createContext(path, exchange -> {
            try (exchange) {
                byte[] json = Json.TRUSTED
                        .mapper()
                        .writeValueAsBytes(answer.apply(
                                new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, json.length);
                exchange.getResponseBody().write(json);
            }
        });
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /// The claims of a token for the next person.
    JWTClaimsSet.Builder person(String audience) {
        return new JWTClaimsSet.Builder()
                .issuer(url())
                .subject("person" + people.incrementAndGet())
                .audience(audience)
                .claim("azp", audience)
                .claim("groups", List.of("staff"));
    }

    /// It lasts five minutes.
    String sign(JWTClaimsSet.Builder claims) {
        Instant now = Instant.now();
        claims.issueTime(Date.from(now)).expirationTime(Date.from(now.plusSeconds(300)));
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(), claims.build());
        try {
            token.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    /// Opens a link of the built-in issuer, signs in and allows. Returns where the browser is then sent.
    URI allow(URI link) throws IOException, InterruptedException {
        HttpResponse<String> left = send(HttpRequest.newBuilder(link));
        String asked = location(left).getRawQuery();
        String answer = form(Map.of("code", field(asked, "nonce"), "state", field(asked, "state")));
        HttpResponse<String> page = send(HttpRequest.newBuilder(URI.create(field(asked, "redirect_uri") + "?" + answer))
                .header("Cookie", cookies(left)));
        var fields = new HashMap<>(Map.of("decision", "allow"));
        HIDDEN.matcher(page.body()).results().forEach(field -> fields.put(field.group(1), field.group(2)));
        return location(send(post(link.resolve(link.getPath()), fields).header("Cookie", cookies(page))));
    }

    static HttpRequest.Builder post(URI url, Map<String, String> fields) {
        return HttpRequest.newBuilder(url)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form(fields)));
    }

    static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return Requests.HTTP.send(request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.ofString());
    }

    static String form(Map<String, String> fields) {
        return URLUtils.serializeParameters(Maps.transformValues(fields, List::of));
    }

    static String field(String form, String name) {
        return URLUtils.parseParameters(form).getOrDefault(name, List.of("")).getFirst();
    }

    private static URI location(HttpResponse<String> response) {
        return URI.create(response.headers()
                .firstValue("Location")
                .orElseThrow(() -> new IllegalStateException("The sign-in stopped at: " + response.body())));
    }

    private static String cookies(HttpResponse<String> response) {
        return response.headers().allValues("Set-Cookie").stream()
                .map(cookie -> cookie.substring(0, cookie.indexOf(';')))
                .collect(Collectors.joining("; "));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
