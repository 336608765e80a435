package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.rehearse.Simulations;
import dev.xokepoint.json.Json;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Post;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import tools.jackson.databind.JsonNode;

/// For admins alone: it has the PDP ask fact sources and customers' stores, with the gateway's credentials, about any
/// subject and any arguments.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class SimulationController {
    private final Simulations simulations;

    SimulationController(Simulations simulations) {
        this.simulations = simulations;
    }

    @Post("/simulate")
    HttpResponse<byte[]> simulate(@Body byte[] body) {
        var request = Request.of(body, "subject", "groups", "agent", "server", "tool", "arguments");
        JsonNode arguments = Json.TRUSTED.mapper().readTree(body).path("arguments");
        var call = new Simulations.Supposed(
                request.text("subject"),
                request.texts("groups"),
                request.text("agent"),
                request.text("server"),
                request.text("tool"),
                arguments.isMissingNode() ? "{}" : arguments.toString());
        request.requireValid();
        return Replies.ok(simulations.simulate(call));
    }
}
