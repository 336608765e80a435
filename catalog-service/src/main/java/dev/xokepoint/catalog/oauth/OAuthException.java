package dev.xokepoint.catalog.oauth;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A request is refused. The message is for whoever sent it, and never quotes a token, a code or a secret.
final class OAuthException extends RuntimeException {
    enum Code {
        INVALID_REQUEST(400),
        INVALID_CLIENT(401),
        INVALID_GRANT(400),
        INVALID_TARGET(400),
        INVALID_AUTHORIZATION_DETAILS(400),
        INVALID_REDIRECT_URI(400),
        INVALID_CLIENT_METADATA(400),
        UNAUTHORIZED_CLIENT(400),
        UNSUPPORTED_GRANT_TYPE(400),
        UNSUPPORTED_RESPONSE_TYPE(400),
        ACCESS_DENIED(403),
        SERVER_ERROR(500),
        TEMPORARILY_UNAVAILABLE(503);

        final int status;

        Code(int status) {
            this.status = status;
        }

        OAuthException because(String message) {
            return because(message, "");
        }

        /// `forTheLog` is what only an administrator should learn.
        OAuthException because(String message, String forTheLog) {
            return new OAuthException(this, message, forTheLog, null);
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    final Code code;
    final String forTheLog;

    /// Tells the client of the refusal, once its redirect URI is known to be good.
    final @Nullable Return back;

    private OAuthException(Code code, String message, String forTheLog, @Nullable Return back) {
        super(message, null, false, false);
        this.code = code;
        this.forTheLog = forTheLog;
        this.back = back;
    }

    OAuthException returning(Return to) {
        return new OAuthException(code, sentence(), forTheLog, to);
    }

    OAuthException as(Code other) {
        return code == Code.TEMPORARILY_UNAVAILABLE ? this : other.because(sentence(), forTheLog);
    }

    String sentence() {
        return String.valueOf(getMessage());
    }

    /// RFC 6749 allows a description only printable ASCII without quotes and backslashes.
    Map<String, String> parameters() {
        return Map.of("error", code.word(), "error_description", sentence().replaceAll("[^ -~]|[\"\\\\]", "'"));
    }
}
