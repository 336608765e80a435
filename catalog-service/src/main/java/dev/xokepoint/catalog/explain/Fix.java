package dev.xokepoint.catalog.explain;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.records.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The smallest change that would have allowed a call.
///
/// @param commands to run in order
/// @param advice what no command does
public record Fix(List<String> commands, List<String> advice) {
    private static final String COMMAND = "xokepoint ";
    private static final Pattern BARE = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_./:=@+-]*");

    /// `grant` is the one that the agent had. By it, the fix also mends the steps that the call did not reach.
    static Fix of(Decision call, Item.@Nullable Grant grant) {
        List<String> changes = new ArrayList<>();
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
        return new Fix(
                changes.stream().filter(change -> change.startsWith(COMMAND)).toList(),
                changes.stream()
                        .filter(change -> !change.startsWith(COMMAND))
                        .distinct()
                        .toList());
    }

    /// A line for a shell if a command helps, else a sentence. Null for an allowed call.
    @Nullable
    String line() {
        String line = commands.isEmpty() ? String.join(" ", advice) : String.join(" && ", commands);
        return line.isEmpty() ? null : line;
    }

    private static boolean failed(Decision call, Step.Kind kind) {
        return call.getPathList().stream()
                .anyMatch(step -> step.getKind() == kind && step.getResult() == Step.Result.RESULT_FAILED);
    }

    private static String of(Reason reason, Decision call, Item.@Nullable Grant grant) {
        return switch (reason) {
            case REASON_UNSPECIFIED, UNRECOGNIZED -> "Upgrade this catalog, which does not know the reason.";
            case REASON_NO_DELEGATION ->
                "xokepoint delegate" + option("agent", call.getAgent()) + option("subject", call.getSubject());
            case REASON_NO_GRANT, REASON_RESOURCE_NOT_GRANTED -> grant(call, grant);
            case REASON_AGENT_DISABLED -> "xokepoint agent enable " + quote(call.getAgent());
            // Approving needs a look at the definition first.
            case REASON_TOOL_NOT_APPROVED -> "xokepoint review " + quote(call.getServer());
            case REASON_UNKNOWN_AGENT ->
                "Register the agent with `xokepoint agent add`, or use a token of one that exists.";
            case REASON_UNKNOWN_SERVER ->
                "Register the server with `xokepoint server add`, or correct the client's URL.";
            case REASON_SERVER_DISABLED, REASON_CONNECTION_DISABLED ->
                "Set `enabled: true` in the configuration, and apply it.";
            case REASON_INVALID_TOKEN -> "Give the agent a valid token for this server.";
            case REASON_OUTSIDE_TOKEN_SCOPE -> "Give the agent a token whose authorization_details cover this tool.";
            case REASON_INVALID_REQUEST, REASON_INVALID_ARGUMENTS ->
                "Correct the request. No change of policy would allow it.";
            case REASON_SUSPENDED -> "xokepoint resume subject " + quote(call.getSubject());
            case REASON_AGENT_SUSPENDED -> "xokepoint resume agent " + quote(call.getAgent());
            case REASON_SERVER_SUSPENDED -> "xokepoint resume server " + quote(call.getServer());
            case REASON_TOOL_SUSPENDED -> "xokepoint resume tool " + quote(call.getServer() + "/" + call.getTool());
            // Advice and no command, since confirming without a look would defeat the hold.
            case REASON_RESTORE_UNCONFIRMED ->
                "Revoke again what was revoked after the backup was taken, then run `xokepoint confirm-restore`.";
            case REASON_SUBJECT_NOT_ENTITLED -> "Give the subject its own right to this tool and its resources.";
            case REASON_CONDITION_FALSE ->
                "Change the call to meet the grant's condition, or change the condition in the configuration.";
            case REASON_EXPRESSION_FAILED -> "Correct the expression in the configuration, and apply it.";
            case REASON_CONFIGURATION_CHANGED -> "Call again. The policy changed while this call was being decided.";
            case REASON_OPENFGA_UNAVAILABLE,
                    REASON_FACT_UNAVAILABLE,
                    REASON_PDP_UNAVAILABLE,
                    REASON_AUDIT_UNAVAILABLE,
                    REASON_KEYS_UNAVAILABLE,
                    REASON_DEADLINE_EXCEEDED,
                    REASON_SERVER_UNAVAILABLE ->
                "Restore the service that did not answer, and call again. No change of policy is needed.";
        };
    }

    private static String grant(Decision call, Item.@Nullable Grant held) {
        var command = new StringBuilder("xokepoint grant")
                .append(option("agent", call.getAgent()))
                .append(option("server", call.getServer()))
                .append(option("tool", call.getTool()));
        lacking(call, held)
                .forEach(resource -> command.append(option("resource", resource.getType() + "=" + resource.getId())));
        // Adding to a grant keeps its expiry, and a grant that was meant to end should end again.
        return command + (isExpired(held, call) ? option("expires", "1d") : "");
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

    /// The values are a caller's. One that starts with `-` or `@` must not be read as an option or a file of them.
    private static String option(String name, String value) {
        return " --" + name + (value.startsWith("-") || value.startsWith("@") ? "=" : " ") + quote(value);
    }

    private static String quote(String value) {
        return BARE.matcher(value).matches() ? value : "'" + value.replace("'", "'\\''") + "'";
    }
}
