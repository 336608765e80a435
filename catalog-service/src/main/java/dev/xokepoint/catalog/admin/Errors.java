package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Words;
import io.micronaut.context.annotation.Primary;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.MutableHttpResponse;
import io.micronaut.http.server.exceptions.ExceptionHandler;
import io.micronaut.http.server.exceptions.response.ErrorContext;
import io.micronaut.http.server.exceptions.response.ErrorResponseProcessor;
import jakarta.inject.Singleton;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Turns every failure, ours and Micronaut's, into `{error, mistakes?}`.
@Singleton
@Primary
@Requires(env = AdminServer.ENVIRONMENT)
final class Errors implements ExceptionHandler<RuntimeException, HttpResponse<?>>, ErrorResponseProcessor<byte[]> {
    private static final Logger log = LoggerFactory.getLogger(Errors.class);

    @Override
    public HttpResponse<?> handle(HttpRequest request, RuntimeException failure) {
        return switch (failure) {
            case RefusedException refused ->
                Replies.json(
                        HttpResponse.status(statusOf(refused.why())),
                        new Replies.Problem(
                                String.valueOf(refused.getMessage()),
                                refused.mistakes().isEmpty() ? null : refused.mistakes()));
            case JdbiException e ->
                Replies.error(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "PostgreSQL is unavailable" + cause(request, e) + ". Nothing was changed.");
            default -> {
                log.error("An admin request failed", failure);
                yield Replies.error(HttpStatus.INTERNAL_SERVER_ERROR, "The catalog failed. Its log has the cause.");
            }
        };
    }

    /// It may name hosts and users, so no stranger gets it.
    private static String cause(HttpRequest<?> request, JdbiException failure) {
        return request.getAttribute(Authentication.WHO).isPresent() ? " (" + Words.of(failure) + ")" : "";
    }

    @Override
    public MutableHttpResponse<byte[]> processResponse(ErrorContext context, MutableHttpResponse<?> response) {
        String message = switch (response.getStatus()) {
            case NOT_FOUND -> "The admin API has no such route.";
            case METHOD_NOT_ALLOWED -> "This route does not take this method.";
            case REQUEST_ENTITY_TOO_LARGE ->
                "The request is larger than " + Settings.PREFIX + "MAX_CONFIG_BYTES allows.";
            case BAD_REQUEST, UNSUPPORTED_MEDIA_TYPE ->
                "The request needs a valid URL and a body of type application/json.";
            default -> response.reason() + ".";
        };
        return Replies.json(response, new Replies.Problem(message, null));
    }

    private static HttpStatus statusOf(RefusedException.Why why) {
        return switch (why) {
            case INVALID -> HttpStatus.BAD_REQUEST;
            case UNAUTHENTICATED -> HttpStatus.UNAUTHORIZED;
            case FORBIDDEN -> HttpStatus.FORBIDDEN;
            case NOT_FOUND -> HttpStatus.NOT_FOUND;
            case CONFLICT -> HttpStatus.CONFLICT;
            case SERVER_FAILED -> HttpStatus.BAD_GATEWAY;
            case UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
        };
    }
}
