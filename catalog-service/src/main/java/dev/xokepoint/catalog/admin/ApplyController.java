package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.admin.Authentication.WHO;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.config.Apply;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.json.Json;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class ApplyController {
    /// Read by Jackson, because a `Request` would parse the whole file twice more.
    record Submission(
            @Nullable String configuration,
            @Nullable String lock,
            @Nullable String plan,
            @Nullable Boolean overwrite) {}

    private final Apply apply;

    ApplyController(Operations operations) {
        apply = operations.apply();
    }

    @Post("/plan")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> plan(@Body byte[] body) {
        Submission sent = read(body);
        return Replies.ok(apply.plan(configuration(sent), sent.lock()));
    }

    @Get("/lock")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> lock() {
        return Replies.ok(apply.lock());
    }

    @Post("/apply")
    HttpResponse<byte[]> apply(@RequestAttribute(WHO) String who, @Body byte[] body) {
        Submission sent = read(body);
        return Replies.ok(apply.apply(
                who,
                configuration(sent),
                sent.lock(),
                required("plan", sent.plan()),
                Boolean.TRUE.equals(sent.overwrite())));
    }

    static String configuration(Submission sent) {
        return required("configuration", sent.configuration());
    }

    static Submission read(byte[] body) {
        try {
            Submission sent = Json.TRUSTED
                    .mapper()
                    .readerFor(Submission.class)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(body);
            return sent == null ? new Submission(null, null, null, null) : sent;
        } catch (JacksonException e) {
            throw INVALID.because(
                    "The request must be a JSON object with no fields but configuration, lock, plan and overwrite.");
        }
    }

    private static String required(String field, @Nullable String value) {
        if (value == null) {
            throw INVALID.because("The request has no \"" + field + "\".");
        }
        return value;
    }
}
