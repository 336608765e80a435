package dev.xokepoint.pdp.evaluate;

import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_RESOURCES;

import dev.xokepoint.pdp.policy.Terms;
import dev.xokepoint.policy.cel.Paths;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.catalog.v1.Grant;
import dev.xokepoint.proto.catalog.v1.Under;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// Step 5: every resource that the call names is granted.
final class Resources {
    private final String agent;
    private final List<Resource> resources = new ArrayList<>();
    private final List<CompletableFuture<Boolean>> granted = new ArrayList<>();

    Resources(Checked call) {
        agent = call.agent().getName();
        call.resources().forEach(resources::addAll);
    }

    CompletableFuture<?> ask(Terms terms, Relations relations) {
        Grant grant = terms.grant();
        for (Resource resource : resources) {
            granted.add(
                    isGrantedUnlisted(resource, grant)
                            ? CompletableFuture.completedFuture(true)
                            : relations.hold(Relation.resource(
                                    agent, grant.getServer(), grant.getTool(), resource.getType(), resource.getId())));
        }
        return CompletableFuture.allOf(granted.toArray(CompletableFuture[]::new));
    }

    private static boolean isGrantedUnlisted(Resource resource, Grant grant) {
        for (Under under : grant.getUnderList()) {
            if (under.getType().equals(resource.getType()) && Paths.isUnder(resource.getId(), under.getPath())) {
                return true;
            }
        }
        return grant.getAnyTypesList().contains(resource.getType());
    }

    void judge(Path path) {
        List<String> outside = new ArrayList<>();
        for (int i = 0; i < resources.size(); i++) {
            if (!path.answered(KIND_RESOURCES, granted.get(i))) {
                return;
            }
            Resource resource = resources.get(i);
            if (granted.get(i).resultNow()) {
                resources.set(i, resource.toBuilder().setGranted(true).build());
            } else {
                outside.add(resource.getType() + " " + resource.getId());
            }
        }
        if (resources.isEmpty()) {
            path.notApplicable(KIND_RESOURCES);
        } else {
            path.require(
                    KIND_RESOURCES,
                    outside.isEmpty(),
                    Reason.REASON_RESOURCE_NOT_GRANTED,
                    () -> "Not granted: " + String.join(", ", outside));
        }
    }

    /// Each is marked as granted only once [#judge] has found it so.
    List<Resource> judged() {
        return resources;
    }
}
