package dev.xokepoint.pdp;

import dev.xokepoint.kit.Gateways;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Health;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.pdp.adapters.Desk;
import dev.xokepoint.pdp.adapters.agentgateway.ExtMcp;
import dev.xokepoint.pdp.adapters.authzen.AuthZen;
import dev.xokepoint.pdp.adapters.envoy.ExtAuthz;
import dev.xokepoint.pdp.admit.Admitter;
import dev.xokepoint.pdp.admit.Oversize;
import dev.xokepoint.pdp.api.Authorizer;
import dev.xokepoint.pdp.api.PdpApi;
import dev.xokepoint.pdp.api.Reflection;
import dev.xokepoint.pdp.decide.Decider;
import dev.xokepoint.pdp.decide.Recorder;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.fence.Fenced;
import dev.xokepoint.pdp.fence.Probe;
import dev.xokepoint.pdp.gateways.Outcomes;
import dev.xokepoint.pdp.gateways.Receipts;
import dev.xokepoint.pdp.openfga.OpenFga;
import dev.xokepoint.pdp.outside.Customer;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.pdp.replay.SimulationApi;
import dev.xokepoint.pdp.simulate.Simulator;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import dev.xokepoint.proto.simulation.v1.SimulationServiceGrpc;
import dev.xokepoint.records.Reporter;
import dev.xokepoint.snapshots.Follower;
import io.grpc.BindableService;
import io.grpc.MethodDescriptor;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;

/// The policy decision point.
public final class Pdp implements Service {
    private final Grpc grpc;
    private final Follower<Policy> follower;
    private final Reporter reporter;
    private final Runnable closeAuthZen;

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
        String digestKey = settings.require("DIGEST_KEY");
        var recorder = new Recorder(audit, grpc.loop(), reporter, digestKey, telemetry);
        var receipts = new Receipts(digestKey, clock);
        var fenced = new Fenced(follower, store, grpc.loop(), clock);
        telemetry.readiness().needs("fence", () -> fenced.answer(new Probe()));
        telemetry.readiness().needs(Role.AUDIT.word(), () -> Health.of(audit));
        var inputLimits = dev.xokepoint.mcp.Limits.of(settings);
        var customer = new Customer(limits.json());
        var oversize = new Oversize(inputLimits.maxRequestBytes());
        var authorizer = new Authorizer(
                new Decider(fenced, customer, recorder, receipts, limits, telemetry.tracing(), clock),
                new Admitter(fenced, reporter, clock),
                oversize,
                new Outcomes(receipts, reporter::report),
                follower,
                grpc.loop());
        var desk = new Desk(authorizer, follower, inputLimits, clock);
        serve(
                List.of(new PdpApi(authorizer, grpc.loop()), new ExtAuthz(desk), new ExtMcp(desk)),
                new SimulationApi(limits, new Simulator(fenced, customer, limits, oversize, grpc.loop(), clock)),
                authorizer);
        closeAuthZen = AuthZen.start(settings, desk);
    }

    /// Outside gateways may call every method of `forGateways`.
    private void serve(List<BindableService> forGateways, SimulationApi simulation, Authorizer authorizer) {
        List<BindableService> services = new ArrayList<>(forGateways);
        services.addAll(Reflection.without(Set.of(SimulationServiceGrpc.SERVICE_NAME)));
        Set<MethodDescriptor<?, ?>> open = new HashSet<>();
        services.forEach(service ->
                open.addAll(service.bindService().getServiceDescriptor().getMethods()));
        services.add(simulation);
        var pep = Set.of(Role.PEP);
        grpc.serve(
                services,
                Map.of(
                        PdpServiceGrpc.getDecideMethod(),
                        pep,
                        PdpServiceGrpc.getDecideBatchMethod(),
                        pep,
                        PdpServiceGrpc.getListToolsMethod(),
                        pep,
                        SimulationServiceGrpc.getReplayMethod(),
                        Set.of(Role.CATALOG),
                        SimulationServiceGrpc.getSimulateMethod(),
                        Set.of(Role.CATALOG)),
                new Gateways(open, authorizer::gatewayWith));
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
        closeAuthZen.run();
        follower.close();
        reporter.close();
        grpc.close();
    }
}
