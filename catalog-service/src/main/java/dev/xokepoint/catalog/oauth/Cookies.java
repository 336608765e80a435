package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_REQUEST;

import com.google.common.base.Splitter;
import dev.xokepoint.catalog.secrets.MasterKey;
import dev.xokepoint.json.Json;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// What a browser keeps for the issuer, encrypted, so that a stranger who starts a sign-in stores nothing here.
record Cookies(Urls urls, MasterKey master, InstantSource clock) {
    static final Duration LIFE = Duration.ofMinutes(10);

    /// What every browser takes.
    private static final int MAX_LENGTH = 4096;

    /// The answer with a cookie that holds `value`.
    ServeResponse.Builder set(ServeResponse.Builder response, String name, Record value) {
        String sealed = master.seal(label(name, value.getClass())
                + Json.TRUSTED
                        .mapper()
                        .writeValueAsString(List.of(clock.instant().plus(LIFE).toString(), value)));
        if (fullName(name).length() + sealed.length() > MAX_LENGTH) {
            throw INVALID_REQUEST.because("The request is too long: its state, redirect URI and the tools of its"
                    + " authorization_details must fit in about 2,000 characters.");
        }
        return put(response, name, sealed, LIFE);
    }

    ServeResponse.Builder clear(ServeResponse.Builder response, String name) {
        return put(response, name, "", Duration.ZERO);
    }

    /// Empty if it is missing, has expired, or was not made here under this name and type.
    <T extends Record> Optional<T> get(ServeRequest request, String name, Class<T> type) {
        String start = fullName(name) + "=";
        String label = label(name, type);
        return Splitter.on(';')
                .trimResults()
                .splitToStream(request.getCookies())
                .filter(cookie -> cookie.startsWith(start))
                .findFirst()
                .flatMap(cookie -> open(cookie.substring(start.length())))
                .filter(plain -> plain.startsWith(label))
                .map(plain -> Json.TRUSTED.mapper().readTree(plain.substring(label.length())))
                .filter(pair ->
                        clock.instant().isBefore(Instant.parse(pair.path(0).asString())))
                .map(pair -> Json.TRUSTED.mapper().treeToValue(pair.path(1), type));
    }

    private Optional<String> open(String sealed) {
        try {
            return Optional.of(master.open(sealed));
        } catch (RuntimeException forged) {
            return Optional.empty();
        }
    }

    /// The master key seals other things too.
    private static String label(String name, Class<?> type) {
        return "cookie " + name + " " + type.getSimpleName() + " ";
    }

    private ServeResponse.Builder put(ServeResponse.Builder response, String name, String value, Duration life) {
        return response.putHeaders(
                "Set-Cookie",
                fullName(name) + "=" + value + "; Max-Age=" + life.toSeconds() + "; Path=/; HttpOnly; SameSite=Lax"
                        + (isSecure() ? "; Secure" : ""));
    }

    /// The prefix stops a neighbouring host from planting one.
    private String fullName(String name) {
        return (isSecure() ? "__Host-" : "") + "xokepoint-" + name;
    }

    private boolean isSecure() {
        return urls.issuer().toLowerCase(Locale.ROOT).startsWith("https:");
    }
}
