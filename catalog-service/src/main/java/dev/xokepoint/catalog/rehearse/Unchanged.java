package dev.xokepoint.catalog.rehearse;

import dev.xokepoint.catalog.history.Grounds;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.json.Json;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.simulation.v1.RecordedCall;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a draft leaves as it was when a call was judged, and so how far the call's record still holds.
record Unchanged(Grounds then, Grounds draft, Decision call) {
    /// Without its decision.
    RecordedCall describe() {
        var described = RecordedCall.newBuilder()
                .setClient(client())
                .setSameConnection(same(this::reading))
                .setSameSchema(same(this::definition) || same(this::schema))
                .setSameMappings(same(grounds -> expressions(grounds, null)))
                .setSameSubjectChecks(same(Unchanged::subjectChecks))
                .setSameUsers(same(this::users) && same(Unchanged::groups));
        then.tool().mappings().stream()
                .map(Item.Mapping::type)
                .filter(type -> same(grounds -> expressions(grounds, type)))
                .forEach(described::addSameTypes);
        server(then).ifPresent(server -> described.addAllKeptArguments(server.recordArgs()));
        // A condition, or a fact's URL, may read the subject's groups and the agent's name.
        if (same(Unchanged::groups) && same(this::clientAt)) {
            then.conditions().stream()
                    .filter(condition -> Grounds.factsOf(condition)
                            .allMatch(fact -> same(grounds ->
                                    Optional.ofNullable(grounds.items().get(fact)))))
                    .forEach(condition -> described
                            .addSameConditionsBuilder()
                            .setName(condition.name())
                            .setRequire(condition.require()));
        }
        return described.build();
    }

    private boolean same(Function<Grounds, Object> aspect) {
        return aspect.apply(then).equals(aspect.apply(draft));
    }

    private String client() {
        return clientAt(then).orElse(call.getAgent());
    }

    private Optional<String> clientAt(Grounds grounds) {
        return Optional.ofNullable(grounds.items().agent(call.getAgent()))
                .map(agent -> agent.clients().getOrDefault(issuer(grounds), agent.name()));
    }

    private String issuer(Grounds grounds) {
        return call.getIssuer().isEmpty() ? grounds.connectionName() : call.getIssuer();
    }

    /// A new place for the keys would have changed no claim. Nor does the subject's connection judge the audience
    /// or the agent of a token that the built-in issuer signed.
    private List<Object> reading(Grounds grounds) {
        if (!(grounds.items().get(Key.of(Kind.CONNECTION, grounds.connectionName())) instanceof Item.Connection it)) {
            return List.of();
        }
        return call.getIssuer().isEmpty()
                ? List.of(it.issuer(), it.audiences(), it.claims())
                : List.of(it.issuer(), it.claims().subject(), it.claims().groups());
    }

    private Optional<String> definition(Grounds grounds) {
        return Optional.ofNullable(grounds.items().review(call.getServer(), call.getTool()))
                .map(Item.Review::json);
    }

    private Optional<?> schema(Grounds grounds) {
        return definition(grounds)
                .map(json -> Json.TRUSTED.mapper().readTree(json).path("inputSchema"));
    }

    private static List<?> expressions(Grounds grounds, @Nullable String type) {
        return grounds.tool().mappings().stream()
                .filter(mapping -> type == null || mapping.type().equals(type))
                .map(mapping -> List.of(mapping.type(), mapping.id()))
                .toList();
    }

    private static List<?> subjectChecks(Grounds grounds) {
        return Stream.concat(
                        grounds.tool().mappings().stream().filter(mapping -> mapping.subjectCheck() != null),
                        grounds.items().all(Kind.STORE).stream())
                .toList();
    }

    private List<?> users(Grounds grounds) {
        return List.of(
                server(grounds).map(Item.Server::users),
                Optional.ofNullable(grounds.tool().users()));
    }

    private static List<Item> groups(Grounds grounds) {
        return grounds.items().all(Kind.GROUP);
    }

    private Optional<Item.Server> server(Grounds grounds) {
        return Optional.ofNullable(grounds.items().server(call.getServer()));
    }
}
