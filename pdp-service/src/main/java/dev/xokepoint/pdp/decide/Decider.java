package dev.xokepoint.pdp.decide;

import dev.xokepoint.kit.telemetry.Tracing;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.fence.Fenced;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.pdp.gateways.Receipts;
import dev.xokepoint.pdp.outside.Customer;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import java.time.InstantSource;

/// Decides calls: judges each one behind the fence, commits its record, and only then answers.
public record Decider(
        Fenced fenced,
        Customer customer,
        Recorder recorder,
        Receipts receipts,
        Limits limits,
        Tracing tracing,
        InstantSource clock) {

    public Pending<DecideResponse> decide(Asker asker, DecideRequest request) {
        var call = new PendingCall(this, asker, request);
        call.start();
        return call;
    }
}
