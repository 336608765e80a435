package dev.xokepoint.catalog.rehearse;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAVAILABLE;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.config.Drafted;
import dev.xokepoint.catalog.explain.Records;
import dev.xokepoint.catalog.history.Grounds;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.publish.Published;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Filter;
import dev.xokepoint.proto.simulation.v1.Draft;
import dev.xokepoint.proto.simulation.v1.RecordedCall;
import dev.xokepoint.proto.simulation.v1.ReplayRequest;
import dev.xokepoint.proto.simulation.v1.ReplayResponse;
import dev.xokepoint.proto.simulation.v1.SimulationServiceGrpc;
import dev.xokepoint.records.Micros;
import io.grpc.Channel;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Has the PDP judge recorded calls by a configuration that is not applied.
public record Replayer(Records records, Live live, Channel pdp) {
    private static final Set<Kind> LEFT_OUT =
            Set.of(Kind.SECRET, Kind.SIGNING_KEY, Kind.SUSPENSION, Kind.HOLD, Kind.DEFINITION);
    private static final int MAX_REMEMBERED = 100_000;
    private static final int TIMEOUT_SECONDS = 120;

    /// `listed` bounds the calls that the report names.
    public Report replay(String configuration, Map<String, String> filters, int listed) {
        return replay(current -> Drafted.of(current, configuration), filters, listed);
    }

    /// An agent's calls, by the live policy with that agent enforcing and with `added` granted.
    public Report enforcing(String agent, List<Item.Grant> added, Map<String, String> filters) {
        Map<String, String> narrowed = new HashMap<>(filters);
        narrowed.put("agent", agent);
        return replay(current -> enforced(current, agent, added), narrowed, 0);
    }

    private static Items enforced(Items current, String name, List<Item.Grant> added) {
        var draft = new dev.xokepoint.catalog.items.Draft(current);
        Item.Agent agent = Agents.existing(draft, name);
        draft.put(agent.with(agent.enabled(), false));
        added.forEach(grant -> Agents.addTo(draft, grant));
        return draft;
    }

    private Report replay(UnaryOperator<Items> change, Map<String, String> filters, int listed) {
        ItemMap current = live.read(items -> ItemMap.of(items, kind -> !LEFT_OUT.contains(kind)));
        ItemMap draft = ItemMap.of(change.apply(current), _ -> true);
        var run = new Run(draft, new Report.Builder(listed));
        try {
            run.ask(ReplayRequest.newBuilder().setDraft(message(Published.of(draft.all()))));
            return run.report.build(records.readCalls(filters, Filter.newBuilder(), run::judge));
        } finally {
            run.stream.cancel("The replay is over", null);
        }
    }

    private static Draft message(Published published) {
        var draft = Draft.newBuilder().addAllParts(published.parts());
        published.relations().forEach((relation, expires) -> {
            var added = draft.addRelationsBuilder()
                    .setUser(relation.user())
                    .setRelation(relation.relation())
                    .setObject(relation.object());
            if (!expires.equals(Instant.MAX)) {
                added.setExpiresMicros(Micros.of(expires));
            }
        });
        return draft.build();
    }

    /// Whether a policy could have given it another verdict. An outage or a suspension is no part of one.
    private static boolean isPolicys(Decision call) {
        return switch (call.getReason()) {
            case REASON_UNSPECIFIED,
                    REASON_CONNECTION_DISABLED,
                    REASON_AGENT_DISABLED,
                    REASON_SERVER_DISABLED,
                    REASON_TOOL_NOT_APPROVED,
                    REASON_INVALID_ARGUMENTS,
                    REASON_NO_DELEGATION,
                    REASON_OUTSIDE_TOKEN_SCOPE,
                    REASON_SUBJECT_NOT_ENTITLED,
                    REASON_NO_GRANT,
                    REASON_RESOURCE_NOT_GRANTED,
                    REASON_CONDITION_FALSE,
                    REASON_EXPRESSION_FAILED ->
                call.getPathCount() > 0 && !call.getAgent().isEmpty();
            default -> false;
        };
    }

    private final class Run {
        /// Calls of one shape have the same grounds, as far as a snapshot holds them. A subject that is in no group
        /// of the catalog counts only by its connection.
        private record Shape(long snapshot, String issuer, String subject, String agent, String server, String tool) {}

        private final Items draft;
        private final Report.Builder report;
        private final BlockingClientCall<ReplayRequest, ReplayResponse> stream =
                SimulationServiceGrpc.newBlockingV2Stub(pdp).replay();
        private final Cache<Shape, RecordedCall> described =
                CacheBuilder.newBuilder().maximumSize(MAX_REMEMBERED).build();

        /// Records come in order of time, so few snapshots are needed at once.
        private final Cache<Long, Optional<PastSnapshot>> pasts =
                CacheBuilder.newBuilder().maximumSize(16).build();

        private final List<Item> draftGroups;

        Run(Items draft, Report.Builder report) {
            draftGroups = draft.all(Kind.GROUP);
            this.draft = draft;
            this.report = report;
        }

        void judge(List<Decision> calls) {
            var request = ReplayRequest.newBuilder();
            for (Decision call : calls) {
                if (isPolicys(call)) {
                    describe(call)
                            .ifPresent(
                                    shape -> request.addCalls(shape.toBuilder().setDecision(call)));
                }
            }
            ReplayResponse response = ask(request);
            for (int i = 0; i < request.getCallsCount(); i++) {
                report.add(request.getCalls(i).getDecision(), response.getCalls(i));
            }
        }

        private Optional<RecordedCall> describe(Decision call) {
            return pasts.asMap()
                    .computeIfAbsent(call.getSnapshot(), _ -> PastSnapshot.atSerial(live, call.getSerial()))
                    .map(past -> describe(call, past));
        }

        private RecordedCall describe(Decision call, Items past) {
            String subject = call.getSubject();
            boolean member = Stream.concat(past.all(Kind.GROUP).stream(), draftGroups.stream())
                    .anyMatch(group -> ((Item.Group) group).members().contains(subject));
            var shape = new Shape(
                    call.getSnapshot(),
                    call.getIssuer(),
                    member ? subject : subject.substring(0, subject.indexOf('/')),
                    call.getAgent(),
                    call.getServer(),
                    call.getTool());
            return described
                    .asMap()
                    .computeIfAbsent(
                            shape,
                            _ -> new Unchanged(new Grounds(past, call), new Grounds(draft, call), call).describe());
        }

        ReplayResponse ask(ReplayRequest.Builder request) {
            try {
                var _ = stream.write(request.build(), TIMEOUT_SECONDS, TimeUnit.SECONDS);
                return Objects.requireNonNull(stream.read(TIMEOUT_SECONDS, TimeUnit.SECONDS));
            } catch (StatusException | TimeoutException | InterruptedException e) {
                throw UNAVAILABLE.because("The PDP, which judges a replay, is unavailable (" + Words.of(e) + ").");
            }
        }
    }
}
