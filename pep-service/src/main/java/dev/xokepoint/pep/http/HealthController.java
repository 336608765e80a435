package dev.xokepoint.pep.http;

import dev.xokepoint.kit.telemetry.Readiness;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import java.util.concurrent.CompletableFuture;

/// Tells anyone, such as a load balancer, whether calls can be decided. The cause is for the operations listener.
@Controller
@Requires(env = Listener.ENVIRONMENT)
final class HealthController {
    private final Readiness readiness;

    HealthController(Readiness readiness) {
        this.readiness = readiness;
    }

    @Get("/health")
    CompletableFuture<HttpResponse<String>> health() {
        return readiness
                .lacks()
                .thenApply(lacks -> lacks.isEmpty()
                        ? HttpResponse.ok("{\"status\":\"UP\"}")
                        : HttpResponse.status(HttpStatus.SERVICE_UNAVAILABLE).body("{\"status\":\"DOWN\"}"));
    }
}
