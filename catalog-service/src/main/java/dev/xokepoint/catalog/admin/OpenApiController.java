package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.items.AdminRole;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.io.IOException;
import java.io.InputStream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/// The admin API's description of itself.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Needs(AdminRole.VIEWER)
@Requires(env = AdminServer.ENVIRONMENT)
final class OpenApiController {
    @Get("/openapi.json")
    HttpResponse<byte[]> document() throws IOException {
        try (InputStream yaml = OpenApiController.class.getResourceAsStream("openapi.yaml")) {
            return Replies.ok(new Load(LoadSettings.builder().build()).loadFromInputStream(yaml));
        }
    }
}
