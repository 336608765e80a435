package dev.xokepoint.pdp.evaluate;

import static dev.xokepoint.proto.audit.v1.Step.Kind.KIND_ENTITLEMENT;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.catalog.v1.Store;
import dev.xokepoint.proto.catalog.v1.SubjectCheck;
import dev.xokepoint.proto.catalog.v1.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/// Step 3: the subject's own right to the tool and its resources, whichever agent acts.
final class Entitlement {
    /// In a store, `#` would make a set of users and `*` everybody. No tuple can name an id with the others.
    private static final Pattern PLAIN_ID = Pattern.compile("(?!\\*$)[^#:\\s\\p{Cntrl}]+");

    private static final int MAX_OBJECT = 256;

    private final boolean listsUsers;

    /// Each gives what is wrong, or "".
    private final List<CompletableFuture<String>> findings = new ArrayList<>();

    /// Starts asking at once.
    Entitlement(Checked call, Outside outside) {
        Tool tool = call.tool().tool();
        listsUsers = call.server().hasUsers() || tool.hasUsers();
        if (!call.subject().mayUse(call.server(), tool)) {
            findings.add(completedFuture(call.subject().id() + " is not among the tool's users"));
            return;
        }
        for (int i = 0; i < tool.getMappingsCount(); i++) {
            if (tool.getMappings(i).hasSubjectCheck()) {
                findings.add(ask(
                        call,
                        tool.getMappings(i).getSubjectCheck(),
                        call.resources().get(i),
                        outside));
            }
        }
    }

    private static CompletableFuture<String> ask(
            Checked call, SubjectCheck check, List<Resource> resources, Outside outside) {
        Store store = call.policy().snapshot().store(check.getStore());
        if (store == null) {
            return CompletableFuture.failedFuture(new IllegalStateException("there is no store " + check.getStore()));
        }
        String connection = call.call().caller().connection().getName();
        String id = call.subject().id().substring(connection.length() + 1);
        String template = store.getUserOrDefault(connection, "");
        if (template.isEmpty() || !PLAIN_ID.matcher(id).matches()) {
            return completedFuture(call.subject().id() + " can be no user of store " + store.getName());
        }
        List<String> objects = new ArrayList<>();
        for (Resource resource : resources) {
            objects.add(resource.getType() + ":" + resource.getId());
            if (!PLAIN_ID.matcher(resource.getId()).matches()
                    || objects.getLast().length() > MAX_OBJECT) {
                return completedFuture(objects.getLast() + " can be no object of store " + store.getName());
            }
        }
        String user = template.replace("{id}", id);
        return outside.lacking(new Outside.SubjectCheck(store, user, check.getRelation(), objects))
                .thenApply(lacking -> lacking.isEmpty()
                        ? ""
                        : "In store " + store.getName() + ", " + user + " is not " + check.getRelation() + " of "
                                + String.join(", ", lacking));
    }

    CompletableFuture<?> answered() {
        return CompletableFuture.allOf(findings.toArray(CompletableFuture[]::new));
    }

    void judge(Path path) {
        if (findings.isEmpty() && !listsUsers) {
            path.notApplicable(KIND_ENTITLEMENT);
        } else if (findings.stream().allMatch(finding -> path.answered(KIND_ENTITLEMENT, finding))) {
            List<String> wrong = findings.stream()
                    .map(CompletableFuture::resultNow)
                    .filter(finding -> !finding.isEmpty())
                    .toList();
            path.require(
                    KIND_ENTITLEMENT,
                    wrong.isEmpty(),
                    Reason.REASON_SUBJECT_NOT_ENTITLED,
                    () -> String.join(". ", wrong));
        }
    }
}
