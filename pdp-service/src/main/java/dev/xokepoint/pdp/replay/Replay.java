package dev.xokepoint.pdp.replay;

import com.google.protobuf.ByteString;
import dev.xokepoint.pdp.evaluate.Call;
import dev.xokepoint.pdp.evaluate.Evaluation;
import dev.xokepoint.pdp.evaluate.Judgement;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.evaluate.Relations;
import dev.xokepoint.pdp.evaluate.Sources;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.proto.simulation.v1.Draft;
import dev.xokepoint.proto.simulation.v1.RecordedCall;
import dev.xokepoint.proto.simulation.v1.Replayed;
import dev.xokepoint.records.Micros;
import dev.xokepoint.snapshots.Snapshot;
import dev.xokepoint.tokens.Caller;
import dev.xokepoint.tokens.Scope;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Judges recorded calls by a draft, each at its own time. Passing one more check never makes a verdict worse, so a
/// verdict is certain if guessing for the call and guessing against it agree. It blocks.
public final class Replay {
    private final Policy policy;
    private final Map<Relation, Instant> expiries = new HashMap<>();
    private final Limits limits;

    public Replay(Draft draft, Limits limits) {
        policy = new Policy(new Snapshot(draft.getPartsList()), null);
        this.limits = limits;
        for (Draft.Relation held : draft.getRelationsList()) {
            expiries.put(
                    new Relation(held.getUser(), held.getRelation(), held.getObject()),
                    held.hasExpiresMicros() ? Micros.instant(held.getExpiresMicros()) : Instant.MAX);
        }
    }

    public Replayed judge(RecordedCall call) {
        Decision decision = call.getDecision();
        Connection connection = connection(decision.getSubject().replaceFirst("(?s)/.*", ""));
        Connection issuer = decision.getIssuer().isEmpty() ? connection : connection(decision.getIssuer());
        if (connection == null || issuer == null) {
            return replayed(
                    Verdict.VERDICT_DENY, Reason.REASON_INVALID_TOKEN, "The draft lacks the token's connection");
        }
        if (connection.getEnabled() && issuer.getEnabled() && !call.getSameConnection()) {
            return unknown(List.of("how the changed connection would read the token"));
        }
        var hopeful = new Recollection(call, true);
        Judgement best = judge(call, issuer, connection, hopeful);
        if (hopeful.gaps().isEmpty()
                || best.verdict()
                        == judge(call, issuer, connection, new Recollection(call, false))
                                .verdict()) {
            return replayed(best.verdict(), best.reason(), best.detail());
        }
        return unknown(hopeful.gaps());
    }

    private @Nullable Connection connection(String name) {
        return policy.snapshot().connections().stream()
                .filter(candidate -> candidate.getName().equals(name))
                .findAny()
                .orElse(null);
    }

    private Judgement judge(
            RecordedCall recorded, Connection issuer, Connection connection, Recollection recollection) {
        Decision decision = recorded.getDecision();
        Instant then = Micros.instant(decision.getTimeMicros());
        var caller = new Caller(
                issuer,
                connection,
                decision.getSubject(),
                groups(decision, recollection),
                recorded.getClient(),
                decision.getTokenId(),
                policy.gate().audiences(issuer, decision.getServer()),
                scope(decision, recollection),
                Instant.MAX,
                Map.of());
        var call = new Call(caller, decision.getServer(), decision.getTool(), ByteString.EMPTY, null, then);
        var sources = new Sources(Relations.asOf(then, expiries), recollection, Runnable::run);
        return Evaluation.judge(policy, call, limits, sources, recollection).join();
    }

    private List<String> groups(Decision decision, Recollection recollection) {
        if (decision.getGroupsLeftOut() == 0 || !recollection.guess("all of the token's groups")) {
            return decision.getGroupsList();
        }
        Snapshot snapshot = policy.snapshot();
        var server = snapshot.server(decision.getServer());
        var tool = snapshot.tool(decision.getServer(), decision.getTool());
        return Stream.of(
                        snapshot.agents().stream().flatMap(agent -> agent.getDelegatingGroupsList().stream()),
                        Stream.ofNullable(server).flatMap(it -> it.getUsers().getGroupsList().stream()),
                        Stream.ofNullable(tool).flatMap(it -> it.getUsers().getGroupsList().stream()))
                .flatMap(groups -> groups)
                .toList();
    }

    private static Scope scope(Decision decision, Recollection recollection) {
        boolean covers = !decision.getNarrowed()
                || recollection
                        .passed(Step.Kind.KIND_TOKEN_SCOPE)
                        .orElseGet(() -> recollection.guess("what the token's authorization_details cover"));
        return covers ? Scope.WHOLE : new Scope(true, List.of());
    }

    private static Replayed unknown(Iterable<String> gaps) {
        return replayed(
                Verdict.VERDICT_UNSPECIFIED,
                Reason.REASON_UNSPECIFIED,
                "The record does not show " + String.join(", or ", gaps));
    }

    private static Replayed replayed(Verdict verdict, Reason reason, String detail) {
        return Replayed.newBuilder()
                .setVerdict(verdict)
                .setReason(reason)
                .setDetail(detail)
                .build();
    }
}
