package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_CLIENT;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.SERVER_ERROR;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.TEMPORARILY_UNAVAILABLE;

import com.google.common.util.concurrent.RateLimiter;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Answers a request that failed, and logs why.
final class Refusals {
    private static final Logger log = LoggerFactory.getLogger(AuthorizationServer.class);

    /// Strangers can cause refusals, and must not fill the disk with them.
    private final RateLimiter lines = RateLimiter.create(20);

    private final Urls urls;

    Refusals(Urls urls) {
        this.urls = urls;
    }

    ServeResponse.Builder answer(ServeRequest request, boolean toBrowser, RuntimeException failure) {
        OAuthException refusal = switch (failure) {
            case OAuthException refused -> refused;
            case JdbiException _, RefusedException _ ->
                TEMPORARILY_UNAVAILABLE.because(
                        "Sign-in is unavailable, because the catalog cannot reach its stores. Try again shortly.",
                        Words.of(failure));
            default -> SERVER_ERROR.because("Sign-in failed. The catalog's log has the cause.");
        };
        if (lines.tryAcquire()) {
            log.atInfo()
                    .setCause(refusal.code == SERVER_ERROR ? failure : null)
                    .log(
                            "Refused {} from {} with {}: {}",
                            Words.clip(request.getPath(), 100),
                            request.getSourceAddress(),
                            refusal.code.word(),
                            Invisible.spelled(
                                    Words.clip((refusal.sentence() + " " + refusal.forTheLog).strip(), 1500)));
        }
        if (!toBrowser) {
            return Responses.json(refusal.code.status, refusal.parameters());
        }
        String back = refusal.back == null ? null : refusal.back.with(refusal.parameters(), urls);
        // A faulty request is the client's to report. What happens after it, the person should read.
        if (back != null && request.getPath().equals(Urls.AUTHORIZE)) {
            return Responses.redirect(back);
        }
        return Responses.page(
                refusal.code == INVALID_CLIENT ? 400 : refusal.code.status, new Page.Problem(refusal.sentence(), back));
    }
}
