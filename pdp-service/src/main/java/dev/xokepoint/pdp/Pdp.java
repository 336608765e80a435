package dev.xokepoint.pdp;

import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Health;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.pdp.decide.Decider;
import dev.xokepoint.pdp.decide.Recorder;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.fence.Fenced;
import dev.xokepoint.pdp.fence.Probe;
import dev.xokepoint.pdp.list.Lister;
import dev.xokepoint.pdp.openfga.OpenFga;
import dev.xokepoint.pdp.outside.Customer;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.pdp.replay.SimulationApi;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import dev.xokepoint.proto.simulation.v1.SimulationServiceGrpc;
import dev.xokepoint.records.Reporter;
import dev.xokepoint.snapshots.Follower;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;

/// The policy decision point.
public final class Pdp implements Service {
    private final Grpc grpc;
    private final Follower<Policy> follower;
    private final Reporter reporter;

    private Pdp(Settings settings, InstantSource clock) {
        grpc = new Grpc(settings, Role.PDP);
        var limits = Limits.of(settings);
        var telemetry = settings.telemetry();
        var audit = grpc.channelTo(Role.AUDIT);
        var store =
                new OpenFga(grpc.channel("OPENFGA_ADDRESS", settings.require("OPENFGA_KEY")), grpc.loop(), telemetry);
        follower = Follower.start(grpc.channelTo(Role.CATALOG), Policy::new);
        follower.showIn(telemetry.metrics());
        reporter = Reporter.start(Role.PDP, audit, clock, Reporter.DEFAULT_CAPACITY, telemetry.metrics());
        var recorder = new Recorder(audit, grpc.loop(), reporter, settings.require("DIGEST_KEY"), telemetry);
        var fenced = new Fenced(follower, store, grpc.loop(), clock);
        telemetry.readiness().needs("fence", () -> fenced.answer(new Probe()));
        telemetry.readiness().needs(Role.AUDIT.word(), () -> Health.of(audit));
        var gateways = Set.of(Role.PEP);
        grpc.serve(
                List.of(
                        new PdpApi(
                                new Decider(
                                        fenced,
                                        new Customer(limits.json()),
                                        recorder,
                                        limits,
                                        telemetry.tracing(),
                                        clock),
                                new Lister(fenced, reporter, clock),
                                grpc.loop()),
                        new SimulationApi(limits)),
                Map.of(
                        PdpServiceGrpc.getDecideMethod(),
                        gateways,
                        PdpServiceGrpc.getDecideBatchMethod(),
                        gateways,
                        PdpServiceGrpc.getListToolsMethod(),
                        gateways,
                        SimulationServiceGrpc.getReplayMethod(),
                        Set.of(Role.CATALOG)));
    }

    public static Service start(Settings settings, InstantSource clock) {
        return new Pdp(settings, clock);
    }

    @Override
    public CompletionStage<?> ready() {
        return follower.ready().thenCompose(_ -> grpc.connected());
    }

    @Override
    public void close() {
        follower.close();
        reporter.close();
        grpc.close();
    }
}
