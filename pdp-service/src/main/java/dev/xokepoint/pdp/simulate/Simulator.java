package dev.xokepoint.pdp.simulate;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.pdp.admit.Oversize;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.fence.Fenced;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.outside.Customer;
import dev.xokepoint.proto.simulation.v1.SimulateRequest;
import dev.xokepoint.proto.simulation.v1.SimulateResponse;
import io.grpc.Status;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;

/// Judges supposed calls as real ones are: behind the fence, and in the same time. It has nothing to record them with.
public record Simulator(
        Fenced fenced,
        Customer customer,
        Limits limits,
        Oversize oversize,
        ScheduledExecutorService loop,
        InstantSource clock) {
    public CompletableFuture<SimulateResponse> simulate(SimulateRequest request) {
        if (oversize.applies(request.getArgumentsJson().size())) {
            return CompletableFuture.failedFuture(Status.INVALID_ARGUMENT
                    .withDescription("The arguments are larger than " + Settings.PREFIX + "MAX_REQUEST_BYTES allows.")
                    .asException());
        }
        return Pending.inTime(loop, () -> new Trial(this, request).start());
    }
}
