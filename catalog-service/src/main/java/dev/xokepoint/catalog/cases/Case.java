package dev.xokepoint.catalog.cases;

import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// One call, the world around it, and how it should be judged.
///
/// @param notes the names that it expects to be unknown, each with the nearest known one
public record Case(
        String name,
        int line,
        Who who,
        String server,
        String tool,
        ObjectNode arguments,
        Answers answers,
        Instant time,
        Expected expected,
        List<String> notes) {

    /// `subject` and each of `groups` are `connection/id`, at one connection.
    public record Who(String subject, List<String> groups, ObjectNode claims, String agent) {}

    /// What the customer's systems say.
    public record Answers(
            Map<String, JsonNode> facts,
            Map<Check, Boolean> checks,
            Set<String> unavailableFacts,
            Set<String> unavailableStores) {}

    /// Whether the subject has a relation to an object, which is `type:id`.
    public record Check(String store, String relation, String object) {}

    public record Expected(Verdict verdict, Reason reason) {}
}
