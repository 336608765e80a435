package dev.xokepoint.pdp.list;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.protobuf.ByteString;
import dev.xokepoint.pdp.evaluate.Relations;
import dev.xokepoint.pdp.evaluate.Subject;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// The reviewed tools of a server that pass every step that needs no arguments, in both modes alike.
record VisibleTools(Policy policy, Relations relations, Caller caller, Admission.Admitted admitted) {
    private record Candidate(Tool tool, CompletableFuture<Boolean> granted) {}

    /// Fails if any relation goes unanswered, as a shorter list would look like policy.
    CompletableFuture<List<ByteString>> definitions() {
        var subject = Subject.of(caller, policy.snapshot());
        return (subject.suspended() ? completedFuture(false) : subject.delegatesTo(admitted.agent(), relations))
                .thenCompose(delegated -> delegated ? granted(subject) : completedFuture(List.of()));
    }

    private CompletableFuture<List<ByteString>> granted(Subject subject) {
        String server = admitted.server().getName();
        String url = policy.snapshot().urlOf(server);
        List<Candidate> candidates = policy.snapshot().tools(server).stream()
                .filter(tool -> !policy.snapshot().isToolSuspended(server, tool.getName())
                        && caller.scope().covers(url, tool.getName())
                        && subject.mayUse(admitted.server(), tool))
                .map(tool -> new Candidate(tool, isGranted(tool)))
                .toList();
        return CompletableFuture.allOf(
                        candidates.stream().map(Candidate::granted).toArray(CompletableFuture[]::new))
                .thenApply(_ -> candidates.stream()
                        .filter(candidate -> candidate.granted().resultNow())
                        .map(Candidate::tool)
                        .sorted(Comparator.comparing(Tool::getName))
                        .map(Tool::getDefinitionJson)
                        .toList());
    }

    private CompletableFuture<Boolean> isGranted(Tool tool) {
        Agent agent = admitted.agent();
        if (agent.getReportOnly() && agent.getListUngranted()) {
            return completedFuture(true);
        }
        Terms terms = policy.terms(agent, tool.getServer(), tool.getName());
        return terms == null ? completedFuture(false) : relations.hold(terms.relation());
    }
}
