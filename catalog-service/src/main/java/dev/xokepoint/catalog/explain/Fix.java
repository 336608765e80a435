package dev.xokepoint.catalog.explain;

import dev.xokepoint.catalog.explain.Remedy.Advice;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.Suspension.Target;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.records.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The smallest change that would have allowed a call.
public record Fix(List<Remedy> remedies) {
    /// `grant` is the one that the agent had. By it, the fix also mends the steps that the call did not reach.
    static Fix of(Decision call, Item.@Nullable Grant grant) {
        List<Remedy> changes = new ArrayList<>();
        if (call.getReason() != Reason.REASON_UNSPECIFIED) {
            changes.add(of(call.getReason(), call, grant));
        }
        boolean hidesGrant = call.getReason() == Reason.REASON_NO_DELEGATION
                || call.getReason() == Reason.REASON_SUBJECT_NOT_ENTITLED;
        if (hidesGrant
                && (grant == null
                        || isExpired(grant, call)
                        || !lacking(call, grant).isEmpty())) {
            changes.add(grant(call, grant));
        }
        if (failed(call, Step.Kind.KIND_CONDITIONS)) {
            changes.add(of(Reason.REASON_CONDITION_FALSE, call, grant));
        }
        return new Fix(changes.stream().distinct().toList());
    }

    /// To run in order.
    List<String> commands() {
        return all(Remedy.Command.class).map(Remedy.Command::line).toList();
    }

    List<String> advice() {
        return all(Advice.class).map(Advice::text).toList();
    }

    private <R> Stream<R> all(Class<R> type) {
        return remedies.stream().filter(type::isInstance).map(type::cast);
    }

    /// A line for a shell if a command helps, else a sentence. Null for an allowed call.
    @Nullable
    String line() {
        String line = commands().isEmpty() ? String.join(" ", advice()) : String.join(" && ", commands());
        return line.isEmpty() ? null : line;
    }

    private static boolean failed(Decision call, Step.Kind kind) {
        return call.getPathList().stream()
                .anyMatch(step -> step.getKind() == kind && step.getResult() == Step.Result.RESULT_FAILED);
    }

    private static Remedy of(Reason reason, Decision call, Item.@Nullable Grant grant) {
        return switch (reason) {
            case REASON_UNSPECIFIED, UNRECOGNIZED ->
                new Advice("Upgrade this catalog, which does not know the reason.");
            case REASON_NO_DELEGATION -> new Remedy.Delegate(call.getAgent(), call.getSubject());
            case REASON_NO_GRANT, REASON_RESOURCE_NOT_GRANTED -> grant(call, grant);
            case REASON_AGENT_DISABLED -> new Remedy.Enable(call.getAgent());
            // Approving needs a look at the definition first.
            case REASON_TOOL_NOT_APPROVED -> new Remedy.Review(call.getServer(), call.getTool());
            case REASON_UNKNOWN_AGENT ->
                new Advice("Register the agent with `xokepoint agent add`, or use a token of one that exists.");
            case REASON_UNKNOWN_SERVER ->
                new Advice("Register the server with `xokepoint server add`, or correct the client's URL.");
            case REASON_SERVER_DISABLED, REASON_CONNECTION_DISABLED ->
                new Advice("Set `enabled: true` in the configuration, and apply it.");
            case REASON_INVALID_TOKEN -> new Advice("Give the agent a valid token for this server.");
            case REASON_OUTSIDE_TOKEN_SCOPE ->
                new Advice("Give the agent a token whose authorization_details cover this tool.");
            case REASON_INVALID_REQUEST, REASON_INVALID_ARGUMENTS ->
                new Advice("Correct the request. No change of policy would allow it.");
            case REASON_SUSPENDED -> new Remedy.Resume(Target.SUBJECT, call.getSubject());
            case REASON_AGENT_SUSPENDED -> new Remedy.Resume(Target.AGENT, call.getAgent());
            case REASON_SERVER_SUSPENDED -> new Remedy.Resume(Target.SERVER, call.getServer());
            case REASON_TOOL_SUSPENDED -> new Remedy.Resume(Target.TOOL, call.getServer() + "/" + call.getTool());
            // Advice and no command, since confirming without a look would defeat the hold.
            case REASON_RESTORE_UNCONFIRMED ->
                new Advice(
                        "Revoke again what was revoked after the backup was taken, then run `xokepoint confirm-restore`.");
            case REASON_SUBJECT_NOT_ENTITLED ->
                new Advice("Give the subject its own right to this tool and its resources.");
            case REASON_CONDITION_FALSE ->
                new Advice(
                        "Change the call to meet the grant's condition, or change the condition in the configuration.");
            case REASON_EXPRESSION_FAILED -> new Advice("Correct the expression in the configuration, and apply it.");
            case REASON_CONFIGURATION_CHANGED ->
                new Advice("Call again. The policy changed while this call was being decided.");
            case REASON_OPENFGA_UNAVAILABLE,
                    REASON_FACT_UNAVAILABLE,
                    REASON_PDP_UNAVAILABLE,
                    REASON_AUDIT_UNAVAILABLE,
                    REASON_KEYS_UNAVAILABLE,
                    REASON_DEADLINE_EXCEEDED,
                    REASON_SERVER_UNAVAILABLE ->
                new Advice("Restore the service that did not answer, and call again. No change of policy is needed.");
        };
    }

    private static Remedy grant(Decision call, Item.@Nullable Grant held) {
        return new Remedy.Grant(
                call.getAgent(),
                call.getServer(),
                call.getTool(),
                lacking(call, held),
                held != null,
                isExpired(held, call));
    }

    private static List<Resource> lacking(Decision call, Item.@Nullable Grant grant) {
        return call.getResourcesList().stream()
                .filter(resource -> !resource.getGranted())
                .filter(resource -> grant == null || !grant.covers(resource.getType(), resource.getId()))
                .toList();
    }

    private static boolean isExpired(Item.@Nullable Grant grant, Decision call) {
        return grant != null && grant.hasExpired(Micros.instant(call.getTimeMicros()));
    }
}
