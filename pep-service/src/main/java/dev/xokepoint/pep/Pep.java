package dev.xokepoint.pep;

import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Health;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.pep.calls.RunningCalls;
import dev.xokepoint.pep.calls.Seals;
import dev.xokepoint.pep.deciding.Decider;
import dev.xokepoint.pep.gateway.Gateway;
import dev.xokepoint.pep.gateway.Instruments;
import dev.xokepoint.pep.gateway.Origins;
import dev.xokepoint.pep.http.Listener;
import dev.xokepoint.pep.routing.Routes;
import dev.xokepoint.proto.catalog.v1.IssuerServiceGrpc;
import dev.xokepoint.records.Reporter;
import dev.xokepoint.snapshots.Follower;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletionStage;

/// The MCP endpoint. It authenticates, decodes, asks the PDP, forwards and relays, and holds no policy.
public final class Pep implements Service {
    private final Deque<Runnable> closers;
    private final CompletionStage<?> ready;

    private Pep(Deque<Runnable> closers, CompletionStage<?> ready) {
        this.closers = closers;
        this.ready = ready;
    }

    public static Service start(Settings settings, InstantSource clock) {
        var limits = Limits.of(settings);
        var origins = Origins.of(settings);
        var seals = new Seals(settings.require("CREDENTIAL"), clock);
        var telemetry = settings.telemetry();
        Deque<Runnable> closers = new ArrayDeque<>();
        try {
            var grpc = new Grpc(settings, Role.PEP);
            closers.push(grpc::close);
            var reporter = Reporter.start(
                    Role.PEP, grpc.channelTo(Role.AUDIT), clock, Reporter.DEFAULT_CAPACITY, telemetry.metrics());
            closers.push(reporter::close);
            var running = new RunningCalls();
            var catalog = grpc.channelTo(Role.CATALOG);
            Follower<Routes> routes = Follower.start(catalog, (snapshot, previous) -> {
                running.stopSuspended(snapshot);
                return new Routes(snapshot, previous);
            });
            closers.push(routes::close);
            routes.showIn(telemetry.metrics());
            var pdp = grpc.channelTo(Role.PDP);
            telemetry.readiness().needs(Role.PDP.word(), () -> Health.of(pdp));
            var decider = new Decider(pdp, grpc.loop(), telemetry);
            var gateway = new Gateway(
                    routes, decider, reporter, limits, origins, running, seals, Instruments.of(telemetry), clock);
            var issuer = IssuerServiceGrpc.newStub(catalog);
            closers.push(Listener.start(settings, gateway, issuer, telemetry.readiness(), limits));
            closers.push(gateway::stop);
            return new Pep(closers, routes.ready().thenCompose(_ -> grpc.connected()));
        } catch (RuntimeException e) {
            closers.forEach(Runnable::run);
            throw e;
        }
    }

    @Override
    public CompletionStage<?> ready() {
        return ready;
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }
}
