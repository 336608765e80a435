package dev.xokepoint.pdp.list;

import com.google.protobuf.ByteString;
import dev.xokepoint.pdp.evaluate.Relations;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// The reviewed tools of a server that pass the delegation and the grant, in both modes alike.
final class VisibleTools {
    private record Candidate(Tool tool, CompletableFuture<Boolean> granted) {}

    private VisibleTools() {}

    /// Fails if any relation goes unanswered, as a shorter list would look like policy.
    static CompletableFuture<List<ByteString>> of(
            Policy policy, Relations relations, Caller caller, Admission.Admitted admitted) {
        return relations
                .hold(Relation.delegation(caller.subject(), admitted.agentName()))
                .thenCompose(delegated -> delegated
                        ? granted(policy, relations, admitted)
                        : CompletableFuture.completedFuture(List.of()));
    }

    private static CompletableFuture<List<ByteString>> granted(
            Policy policy, Relations relations, Admission.Admitted admitted) {
        List<Candidate> candidates = new ArrayList<>();
        for (Tool tool : policy.snapshot().tools(admitted.server().getName())) {
            Terms terms = policy.terms(admitted.agent(), tool.getServer(), tool.getName());
            if (terms != null) {
                candidates.add(new Candidate(tool, relations.hold(terms.relation())));
            }
        }
        return CompletableFuture.allOf(
                        candidates.stream().map(Candidate::granted).toArray(CompletableFuture[]::new))
                .thenApply(_ -> candidates.stream()
                        .filter(candidate -> candidate.granted().resultNow())
                        .map(Candidate::tool)
                        .sorted(Comparator.comparing(Tool::getName))
                        .map(Tool::getDefinitionJson)
                        .toList());
    }
}
