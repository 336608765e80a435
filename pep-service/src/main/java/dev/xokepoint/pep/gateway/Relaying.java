package dev.xokepoint.pep.gateway;

import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.wire.Capabilities;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import dev.xokepoint.pep.calls.Seals;
import dev.xokepoint.proto.audit.v1.Outcome;

/// Judges a server's response to a call. The gateway carries no request from a server to an agent, since
/// its text was never reviewed.
record Relaying(Replies replies, Request.CallTool call, Version server, Seals seals, Seals.Scope scope) {
    sealed interface Judgement {}

    /// `detail` is for the record.
    record Relay(int status, Splice message, Outcome.Kind kind, String detail) implements Judgement {}

    record Unusable(String sentence) implements Judgement {}

    boolean agentIsModern() {
        return replies.request().version().isModern();
    }

    Judgement judge(Value response) {
        Value result = response.get("result");
        Value type = result.get("resultType");
        if (type.isSet() && !type.text().equals("complete")) {
            return type.text().equals("input_required")
                    ? inputRequired(result)
                    : new Unusable("The server's result has an unknown resultType.");
        }
        if (!result.isObject() && Capabilities.areMissing(response)) {
            // An agent that has the capability would be told something false, and could do nothing about it.
            return agentIsModern() && Capabilities.areMissingFrom(call.capabilities(), response)
                    ? new Relay(400, replies.relay(response), Outcome.Kind.KIND_TOOL_ERROR, "")
                    : new Unusable("The tool needs a client capability, and the gateway declares none.");
        }
        boolean succeeded = result.isObject() && !result.get("isError").isTrue();
        return new Relay(
                200,
                replies.relay(response),
                succeeded ? Outcome.Kind.KIND_SUCCEEDED : Outcome.Kind.KIND_TOOL_ERROR,
                "");
    }

    private Judgement inputRequired(Value result) {
        Value state = result.get("requestState");
        if (!result.get("inputRequests").members().isEmpty() || !state.isString()) {
            return new Unusable("The server asked for input, and the gateway relays no such request.");
        }
        if (!agentIsModern() || !server.isModern()) {
            return new Unusable("The server asked for another round, which needs 2026-07-28 on both sides.");
        }
        return new Relay(
                200,
                replies.again(seals.seal(scope, state)),
                Outcome.Kind.KIND_SUCCEEDED,
                "The server asked for another round.");
    }
}
