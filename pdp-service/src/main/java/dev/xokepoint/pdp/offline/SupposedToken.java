package dev.xokepoint.pdp.offline;

import com.google.protobuf.ByteString;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.evaluate.Call;
import dev.xokepoint.pdp.evaluate.Evaluation;
import dev.xokepoint.pdp.evaluate.Judgement;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.evaluate.Sources;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.tokens.Caller;
import dev.xokepoint.tokens.Claims;
import dev.xokepoint.tokens.Gate;
import dev.xokepoint.tokens.TokenException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// The token that the subject's connection would issue to an agent. It is read as a real one is, so conditions see
/// the same claims.
///
/// @param subject `connection/id` at a connection of the policy, as is each of `groups`
/// @param claims further ones
public record SupposedToken(String subject, List<String> groups, ObjectNode claims, String agent) {
    private static final Duration LIFETIME = Duration.ofHours(1);

    /// The further claims say otherwise than the rest.
    public static final class ContradictionException extends Exception {
        private ContradictionException(String claim, JsonNode value) {
            super("The claim " + claim + " follows from the subject, groups and agent, which make it " + value + ".");
        }
    }

    /// Judges a call that bears this token.
    public CompletableFuture<Judgement> judge(
            Policy policy,
            String server,
            String tool,
            ByteString arguments,
            Instant now,
            Limits limits,
            Sources sources)
            throws ContradictionException {
        Caller caller;
        try {
            caller = caller(policy.gate(), server, now);
        } catch (TokenException e) {
            return CompletableFuture.completedFuture(new Judgement(
                    Verdict.VERDICT_DENY, e.reason(), Words.of(e), List.of(), agent, false, List.of(), ""));
        }
        return Evaluation.judge(policy, new Call(caller, server, tool, arguments, null, now), limits, sources);
    }

    private Caller caller(Gate gate, String server, Instant now) throws ContradictionException {
        Connection connection = gate.snapshot().connections().stream()
                .filter(candidate -> subject.startsWith(candidate.getName() + "/"))
                .findAny()
                .orElseThrow(() -> TokenException.invalid("The subject is at no connection"));
        int prefix = connection.getName().length() + 1;
        ObjectNode token = claims.deepCopy();
        put(token, "iss", connection.getIssuer());
        put(token, connection.getSubjectClaim(), subject.substring(prefix));
        put(token, connection.getAgentClaim(), client(gate, connection));
        if (!groups.isEmpty()) {
            put(
                    token,
                    connection.getGroupsClaim(),
                    groups.stream().map(group -> group.substring(prefix)).toList());
        }
        token.putIfAbsent(
                "aud", token.stringNode(gate.audiences(connection, server).getFirst()));
        token.putIfAbsent("iat", token.numberNode(now.getEpochSecond()));
        token.putIfAbsent("exp", token.numberNode(now.plus(LIFETIME).getEpochSecond()));
        return Claims.supposed(token.toString(), connection, now);
    }

    /// An agent with no id at the connection must not be taken for another whose id is its name.
    private String client(Gate gate, Connection connection) {
        Agent known = gate.snapshot().agent(agent);
        String id = known == null ? "" : known.getClientsOrDefault(connection.getName(), "");
        if (!id.isEmpty()) {
            return id;
        }
        return connection.getName().equals(Gate.LOCAL) ? agent : "<" + agent + ">";
    }

    private static void put(ObjectNode token, String claim, Object given) throws ContradictionException {
        JsonNode value = Json.TRUSTED.mapper().valueToTree(given);
        List<String> path = Claims.path(claim);
        ObjectNode owner = token;
        for (String key : path.subList(0, path.size() - 1)) {
            owner.putIfAbsent(key, owner.objectNode());
            if (!(owner.get(key) instanceof ObjectNode inner)) {
                throw new ContradictionException(claim, value);
            }
            owner = inner;
        }
        JsonNode before = owner.putIfAbsent(path.getLast(), value);
        if (before != null && !before.equals(value)) {
            throw new ContradictionException(claim, value);
        }
    }
}
