package dev.xokepoint.catalog.rehearse;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAVAILABLE;

import com.google.protobuf.ByteString;
import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.catalog.admin.Neighbours;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.change.Rules;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.explain.Explanation;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.simulation.v1.SimulateRequest;
import dev.xokepoint.proto.simulation.v1.SimulateResponse;
import dev.xokepoint.proto.simulation.v1.SimulationServiceGrpc;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.micronaut.context.annotation.Requires;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Has the PDP judge a supposed call by the live policy. No tool runs, and no record is made.
@Singleton
@Requires(env = AdminServer.ENVIRONMENT)
public final class Simulations {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /// A subject or a group without a connection is at `local`.
    public record Supposed(
            String subject, List<String> groups, String agent, String server, String tool, String argumentsJson) {}

    public record Simulated(
            String subject,
            String verdict,
            @Nullable String reason,
            String detail,
            List<Explanation.Step> path,
            List<Explanation.Resource> resources) {}

    private final Live live;
    private final Neighbours neighbours;

    Simulations(Live live, Neighbours neighbours) {
        this.live = live;
        this.neighbours = neighbours;
    }

    public Simulated simulate(Supposed call) {
        String subject = Spelling.qualified(call.subject());
        List<String> groups = call.groups().stream().map(Spelling::qualified).toList();
        live.read(items -> fault(items, call.agent(), subject, groups)).ifPresent(fault -> {
            throw INVALID.because(fault);
        });
        SimulateResponse judged = ask(SimulateRequest.newBuilder()
                .setSubject(subject)
                .addAllGroups(groups)
                .setAgent(call.agent())
                .setServer(call.server())
                .setTool(call.tool())
                .setArgumentsJson(ByteString.copyFromUtf8(call.argumentsJson()))
                .build());
        return new Simulated(
                subject,
                Explanation.verdict(judged.getVerdict()),
                judged.getReason() == Reason.REASON_UNSPECIFIED ? null : Words.of(judged.getReason()),
                judged.getDetail(),
                judged.getPathList().stream().map(Explanation.Step::of).toList(),
                judged.getResourcesList().stream().map(Explanation.Resource::of).toList());
    }

    /// Why there could be no such token.
    private static Optional<String> fault(Items items, String agent, String subject, List<String> groups) {
        Agents.existing(items, agent);
        var rules = new Rules(items);
        return rules.qualified("subject", subject)
                .or(() -> groups.stream()
                        .flatMap(group ->
                                rules
                                        .qualified("group", group)
                                        .or(() -> Spelling.groupInToken(group, subject))
                                        .stream())
                        .findFirst());
    }

    private SimulateResponse ask(SimulateRequest request) {
        try {
            return SimulationServiceGrpc.newBlockingStub(neighbours.pdp())
                    .withDeadlineAfter(TIMEOUT)
                    .simulate(request);
        } catch (StatusRuntimeException e) {
            throw e.getStatus().getCode() == Status.Code.INVALID_ARGUMENT
                    ? INVALID.because(String.valueOf(e.getStatus().getDescription()))
                    : UNAVAILABLE.because("The PDP, which judges the call, is unavailable (" + Words.of(e) + ").");
        }
    }
}
