package dev.xokepoint.catalog.admin;

import com.fasterxml.jackson.annotation.JsonInclude.Include;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.json.Json;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.MediaType;
import io.micronaut.http.MutableHttpResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/// The admin API's responses.
final class Replies {
    private static final JsonMapper JSON = Json.TRUSTED
            .mapper()
            .rebuild()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(Include.NON_NULL))
            .build();

    record Problem(String error, @Nullable List<Mistake> mistakes) {}

    private Replies() {}

    static MutableHttpResponse<byte[]> ok(Object body) {
        return json(HttpResponse.ok(), body);
    }

    static MutableHttpResponse<byte[]> error(HttpStatus status, String message) {
        return json(HttpResponse.status(status), new Problem(message, null));
    }

    static MutableHttpResponse<byte[]> json(MutableHttpResponse<?> response, Object body) {
        if (response.getStatus() == HttpStatus.UNAUTHORIZED) {
            response.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        return response.contentType(MediaType.APPLICATION_JSON_TYPE)
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .header("X-Content-Type-Options", "nosniff")
                .body(JSON.writeValueAsBytes(body));
    }
}
