package dev.xokepoint.catalog.explain;

import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Resource;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The change that would get a call past the step that stopped it: a command where one does it, else a sentence.
final class Fix {
    private static final Pattern BARE = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_./:=@+-]*");

    private Fix() {}

    static @Nullable String of(Decision call) {
        return switch (call.getReason()) {
            case REASON_UNSPECIFIED, UNRECOGNIZED -> null;
            case REASON_NO_DELEGATION ->
                "xokepoint delegate" + option("agent", call.getAgent()) + option("subject", call.getSubject());
            case REASON_NO_GRANT, REASON_RESOURCE_NOT_GRANTED -> grant(call);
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

    private static String grant(Decision call) {
        var command = new StringBuilder("xokepoint grant")
                .append(option("agent", call.getAgent()))
                .append(option("server", call.getServer()))
                .append(option("tool", call.getTool()));
        for (Resource resource : call.getResourcesList()) {
            if (!resource.getGranted()) {
                command.append(option("resource", resource.getType() + "=" + resource.getId()));
            }
        }
        return command.toString();
    }

    /// The values are a caller's. One that starts with `-` or `@` must not be read as an option or a file of them.
    private static String option(String name, String value) {
        return " --" + name + (value.startsWith("-") || value.startsWith("@") ? "=" : " ") + quote(value);
    }

    private static String quote(String value) {
        return BARE.matcher(value).matches() ? value : "'" + value.replace("'", "'\\''") + "'";
    }
}
