package dev.xokepoint.catalog.history;

import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.proto.audit.v1.CommitChangesRequest;
import io.grpc.Channel;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// Carries administrators' changes from the outbox to the trail. One that is carried twice has one code, and shows
/// once.
public final class Courier {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_STEPS = 1000;
    private static final int MAX_DETAIL = 2000;

    private final Live live;
    private final Channel audit;

    public Courier(Live live, Channel audit) {
        this.live = live;
        this.audit = audit;
    }

    /// Returns once the outbox is empty.
    public void deliver() {
        while (true) {
            List<Change> waiting = live.history(history -> history.outbox().next());
            if (waiting.isEmpty()) {
                return;
            }
            var request = CommitChangesRequest.newBuilder();
            waiting.stream()
                    .map(this::withSteps)
                    // The catalog's own housekeeping is in its history, and concerns no auditor.
                    .filter(change ->
                            change.getStepsInAll() > 0 || !change.getWho().equals(Author.SELF))
                    .forEach(request::addChanges);
            if (request.getChangesCount() > 0) {
                var _ = AuditServiceGrpc.newBlockingStub(audit)
                        .withDeadlineAfter(TIMEOUT)
                        .commitChanges(request.build());
            }
            live.useHistory(history -> history.outbox().remove(waiting));
        }
    }

    private Change withSteps(Change bare) {
        if (bare.getNumber() == 0) {
            return bare;
        }
        List<Edit> edits = live.history(history -> history.edits(bare.getNumber() - 1, bare.getNumber()));
        List<Step> steps = Log.steps(edits);
        var change = bare.toBuilder().setStepsInAll(steps.size());
        for (Step step : steps.subList(0, Math.min(steps.size(), MAX_STEPS))) {
            change.addStepsBuilder()
                    .setAction(step.action())
                    .setKind(step.kind())
                    .setName(step.name())
                    .setDetail(Words.clip(step.detail(), MAX_DETAIL))
                    .setWidens(step.widens());
        }
        Set<String> agents = new TreeSet<>();
        Set<String> servers = new TreeSet<>();
        edits.forEach(edit -> touched(edit.key(), agents, servers));
        return change.addAllAgents(agents).addAllServers(servers).build();
    }

    private static void touched(Key key, Set<String> agents, Set<String> servers) {
        String beforeSlash = key.name().replaceFirst("(?s)/.*", "");
        switch (key.kind()) {
            case AGENT, CONSENT, DELEGATION, GROUP_DELEGATION -> agents.add(key.owner());
            case SERVER, TOOL, REVIEW -> servers.add(key.owner());
            case GRANT -> {
                agents.add(key.owner());
                servers.add(beforeSlash);
            }
            case SUSPENSION -> {
                if (key.owner().equals(Words.of(Item.Suspension.Target.AGENT))) {
                    agents.add(key.name());
                } else if (!key.owner().equals(Words.of(Item.Suspension.Target.SUBJECT))) {
                    servers.add(beforeSlash);
                }
            }
            default -> {}
        }
    }
}
