package dev.xokepoint.cli.serve;

import dev.xokepoint.audit.Audit;
import dev.xokepoint.catalog.Catalog;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.telemetry.Otel;
import dev.xokepoint.kit.telemetry.Readiness;
import dev.xokepoint.kit.telemetry.Telemetry;
import dev.xokepoint.pdp.Pdp;
import dev.xokepoint.pep.Pep;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/// The only door from the command to the services, so that client commands load none of them.
public final class Services {
    private static final String RUNNING = "service";

    private Services() {}

    /// The service with its telemetry. It is alive from the first, and ready only between its start and its stop.
    public static Service start(Role role, Map<String, String> environment) {
        var settings = new Settings(environment, new Telemetry(new Otel(environment).startTracing(role.word())));
        Readiness readiness = settings.telemetry().readiness();
        readiness.needs(RUNNING, () -> lacking("it is starting"));
        var operations = new OperationsListener(role, settings);
        Service service;
        try {
            service = start(role, settings);
        } catch (RuntimeException e) {
            operations.close();
            throw e;
        }
        if (role == Role.CATALOG || role == Role.AUDIT) {
            readiness.needs("database", new DatabaseProbe(settings)::run);
        }
        var ready =
                service.ready().thenRun(() -> readiness.needs(RUNNING, () -> CompletableFuture.completedFuture(true)));
        return new Operated(service, ready, readiness, operations);
    }

    private static Service start(Role role, Settings settings) {
        var clock = InstantSource.system();
        return switch (role) {
            case PEP -> Pep.start(settings, clock);
            case PDP -> Pdp.start(settings, clock);
            case CATALOG -> Catalog.start(settings, clock);
            case AUDIT -> Audit.start(settings, clock);
        };
    }

    private static CompletionStage<?> lacking(String cause) {
        return CompletableFuture.failedFuture(new IllegalStateException(cause));
    }

    private record Operated(
            Service service, CompletionStage<?> ready, Readiness readiness, OperationsListener operations)
            implements Service {
        @Override
        public void close() {
            readiness.needs(RUNNING, () -> lacking("it is stopping"));
            service.close();
            operations.close();
        }
    }
}
