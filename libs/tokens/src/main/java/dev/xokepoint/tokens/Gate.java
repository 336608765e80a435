package dev.xokepoint.tokens;

import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Suspension;
import dev.xokepoint.snapshots.Snapshot;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Who may come in, by one snapshot. Thread-safe, and never blocks.
public final class Gate {
    public static final String LOCAL = "local";

    private record Client(String connection, String id) {}

    private final Snapshot snapshot;
    private final TokenVerifier verifier;
    private final Map<Client, Agent> agents = new HashMap<>();

    /// `previous` lends the tokens that it has verified, unless a connection changed
    public Gate(Snapshot snapshot, @Nullable Gate previous) {
        this.snapshot = snapshot;
        verifier = TokenVerifier.of(snapshot.connections(), previous == null ? null : previous.verifier);
        for (Agent agent : snapshot.agents()) {
            agents.put(new Client(LOCAL, agent.getName()), agent);
            agent.getClientsMap().forEach((connection, id) -> agents.put(new Client(connection, id), agent));
        }
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /// Fails with a [TokenException]. It is complete on return unless an issuer's keys had to be asked for.
    public CompletableFuture<Caller> authenticate(String token, Instant now) {
        return verifier.verify(token, now);
    }

    /// The keys that this gate holds for a connection of its snapshot, to verify an ID token with.
    public IssuerKeys keysOf(Connection connection) {
        return verifier.keysOf(connection);
    }

    public Admission admit(Caller caller, String serverName) {
        Connection issuer = caller.issuer();
        Agent agent = agents.get(new Client(issuer.getName(), caller.client()));
        Server server = snapshot.server(serverName);
        String name = agent == null ? "" : agent.getName();
        // Whatever decides, lists or reaches a server asks here first.
        if (snapshot.isOnHold()) {
            return new Admission.Refused(
                    name, Reason.REASON_RESTORE_UNCONFIRMED, "A backup was restored, and nobody has confirmed it yet");
        }
        // An unknown server has no audience to compare with.
        if (server != null && !isFor(caller, serverName)) {
            return new Admission.Refused(
                    name, Reason.REASON_INVALID_TOKEN, "The token's aud is not among " + audiences(issuer, serverName));
        }
        Connection connection = issuer.getEnabled() ? caller.connection() : issuer;
        if (!connection.getEnabled()) {
            return new Admission.Refused(
                    name, Reason.REASON_CONNECTION_DISABLED, "Connection " + connection.getName() + " is disabled");
        }
        if (agent == null) {
            return new Admission.Refused(
                    name,
                    Reason.REASON_UNKNOWN_AGENT,
                    "No agent is " + caller.client() + " at connection " + issuer.getName() + ", as the token's "
                            + issuer.getAgentClaim() + " claim says");
        }
        if (!agent.getEnabled()) {
            return new Admission.Refused(name, Reason.REASON_AGENT_DISABLED, "Agent " + name + " is disabled");
        }
        if (snapshot.isSuspended(Suspension.Kind.KIND_AGENT, name)) {
            return new Admission.Refused(name, Reason.REASON_AGENT_SUSPENDED, "Agent " + name + " is suspended");
        }
        if (server == null) {
            return new Admission.Refused(name, Reason.REASON_UNKNOWN_SERVER, "No server has this name");
        }
        if (!server.getEnabled()) {
            return new Admission.Refused(name, Reason.REASON_SERVER_DISABLED, "Server " + serverName + " is disabled");
        }
        if (snapshot.isSuspended(Suspension.Kind.KIND_SERVER, serverName)) {
            return new Admission.Refused(
                    name, Reason.REASON_SERVER_SUSPENDED, "Server " + serverName + " is suspended");
        }
        return new Admission.Admitted(agent, server);
    }

    private boolean isFor(Caller caller, String server) {
        for (String audience : audiences(caller.issuer(), server)) {
            if (caller.audiences().contains(audience)) {
                return true;
            }
        }
        return false;
    }

    /// The audiences that a server takes from a connection.
    public List<String> audiences(Connection connection, String server) {
        List<String> configured = connection.getAudiencesList();
        return configured.isEmpty() ? List.of(snapshot.urlOf(server)) : configured;
    }
}
