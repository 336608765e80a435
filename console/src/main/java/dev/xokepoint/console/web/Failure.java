package dev.xokepoint.console.web;

import io.micronaut.http.HttpStatus;
import java.util.List;

/// A refusal, in the admin API's words.
public record Failure(HttpStatus status, String message, List<String> mistakes) {
    public String title() {
        return switch (status) {
            case NOT_FOUND -> "Not found";
            case FORBIDDEN, UNAUTHORIZED -> "Not allowed";
            case SERVICE_UNAVAILABLE, BAD_GATEWAY -> "A part is not answering";
            case INTERNAL_SERVER_ERROR -> "Something went wrong";
            default -> "That cannot be done";
        };
    }
}
