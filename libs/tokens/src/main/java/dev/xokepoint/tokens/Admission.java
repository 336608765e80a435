package dev.xokepoint.tokens;

import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Server;

/// Whether a caller may speak to a server at all.
public sealed interface Admission {
    /// The registered agent's name, or "" if the token names none.
    String agentName();

    record Admitted(Agent agent, Server server) implements Admission {
        @Override
        public String agentName() {
            return agent.getName();
        }
    }

    record Refused(String agentName, Reason reason, String detail) implements Admission {}
}
