package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Suspension;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.proto.catalog.v1.Users;
import dev.xokepoint.snapshots.Snapshot;
import dev.xokepoint.tokens.Caller;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/// The subject of a token, with the groups of the token and of the catalog. A call and a list ask the same of it.
public record Subject(String id, Set<String> groups, boolean suspended) {
    public static Subject of(Caller caller, Snapshot snapshot) {
        Set<String> groups = new LinkedHashSet<>(caller.groups());
        groups.addAll(snapshot.groupsOf(caller.subject()));
        return new Subject(
                caller.subject(), groups, snapshot.isSuspended(Suspension.Kind.KIND_SUBJECT, caller.subject()));
    }

    /// Groups come first: their answer is remembered for every member, while a false is always asked anew.
    public CompletableFuture<Boolean> delegatesTo(Agent agent, Relations relations) {
        Relation own = Relation.delegation(id, agent.getName());
        if (groups.isEmpty()) {
            return relations.hold(own);
        }
        List<CompletableFuture<Boolean>> asked = agent.getDelegatingGroupsList().stream()
                .filter(groups::contains)
                .map(group -> relations.hold(Relation.groupDelegation(group, agent.getName())))
                .toList();
        return CompletableFuture.allOf(asked.toArray(CompletableFuture[]::new))
                .thenCompose(_ -> asked.stream().anyMatch(CompletableFuture::resultNow)
                        ? CompletableFuture.completedFuture(true)
                        : relations.hold(own));
    }

    /// Where both list users, the subject must be among both.
    public boolean mayUse(Server server, Tool tool) {
        return (!server.hasUsers() || isAmong(server.getUsers())) && (!tool.hasUsers() || isAmong(tool.getUsers()));
    }

    private boolean isAmong(Users users) {
        return users.getSubjectsList().contains(id)
                || users.getGroupsList().stream().anyMatch(groups::contains);
    }
}
