package dev.xokepoint.cli.serve;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.telemetry.Otel;
import dev.xokepoint.kit.telemetry.Readiness;
import dev.xokepoint.kit.telemetry.Telemetry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/// A service with its telemetry. It is alive from the first, and ready only between its start and its drain.
public final class Operated implements Service {
    public static final String DRAIN_DELAY = "DRAIN_DELAY_SECONDS";

    private final Settings settings;
    private final Duration drainDelay;
    private final Duration drainLimit;
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private final OperationsListener operations;
    private final Service service;

    public Operated(Role role, Map<String, String> environment) {
        settings = new Settings(environment, new Telemetry(new Otel(environment).startTracing(role.word())));
        drainDelay = settings.seconds(DRAIN_DELAY, 5);
        drainLimit = drainLimit(settings);
        settings.lifecycle().startsAt(ready);
        Readiness readiness = settings.telemetry().readiness();
        readiness.needs("service", () -> CompletableFuture.failedFuture(new IllegalStateException("it is starting")));
        operations = new OperationsListener(role, settings);
        try {
            service = Services.start(role, settings);
        } catch (RuntimeException e) {
            operations.close();
            throw e;
        }
        if (role == Role.CATALOG || role == Role.AUDIT) {
            readiness.needs("database", new DatabaseProbe(settings)::run);
        }
        var _ = service.ready().thenRun(() -> {
            ready.complete(true);
            readiness.needs("service", () -> ready);
        });
    }

    public static Duration drainLimit(Settings settings) {
        return settings.seconds("DRAIN_SECONDS", 300);
    }

    @Override
    public CompletionStage<?> ready() {
        return service.ready().thenCompose(_ -> ready);
    }

    /// Readiness falls, calls are taken until balancers have noticed, and then those that run may finish.
    public CompletableFuture<?> drain() {
        settings.telemetry().readiness().stop();
        // Nobody sends calls to an instance that never was ready.
        long delay = ready.isDone() ? drainDelay.toSeconds() : 0;
        return new CompletableFuture<Boolean>()
                .completeOnTimeout(true, delay, SECONDS)
                .thenComposeAsync(_ -> settings.lifecycle().drain().handle((_, _) -> true), Thread::startVirtualThread)
                .completeOnTimeout(false, delay + drainLimit.toSeconds(), SECONDS);
    }

    /// Stops the calls that still run.
    @Override
    public void close() {
        service.close();
        operations.close();
    }
}
