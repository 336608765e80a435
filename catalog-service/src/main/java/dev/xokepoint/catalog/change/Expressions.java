package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.refusal.Hints.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Suppliers;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.policy.Compiled;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.FactUrl;
import dev.xokepoint.policy.cel.Programs;
import dev.xokepoint.policy.cel.Requirement;
import dev.xokepoint.policy.schema.ToolSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// Checks mappings and conditions, against their tool's schema if it has an approved one.
final class Expressions {
    private interface Check {
        void run() throws PolicyException;
    }

    private final Items items;
    private final Programs programs = new Programs();
    private final Map<Key, Compiled<ToolSchema>> schemas = new HashMap<>();
    private final Map<Item.Fact, Compiled<FactUrl>> facts = new HashMap<>();
    private final Supplier<Map<Key, List<Item.Grant>>> conditionalGrants;

    Expressions(Items items) {
        this.items = items;
        conditionalGrants = Suppliers.memoize(() -> items.all(Kind.GRANT).stream()
                .map(Item.Grant.class::cast)
                .filter(grant -> !grant.conditions().isEmpty())
                .collect(groupingBy(grant -> new Key(Kind.REVIEW, grant.server(), grant.tool()))));
    }

    List<Item.Grant> conditionalGrantsOf(Item.Review review) {
        return conditionalGrants.get().getOrDefault(review.key(), List.of());
    }

    Optional<String> mapping(Item.Tool tool, Item.Mapping mapping) {
        Compiled<?> compiled = programs.mapping(mapping.id());
        return fault(mapping.id(), "", compiled::get)
                .or(() -> schema(tool.server(), tool.name())
                        .flatMap(schema -> fault(
                                mapping.id(),
                                " for " + tool.key().label(),
                                () -> programs.mapping(mapping.id()).get().checkAgainst(schema.get()))));
    }

    Optional<String> condition(Item.Grant grant, Item.Condition condition) {
        Compiled<Requirement> compiled = programs.condition(condition.require());
        return fault(condition.require(), "", () -> factsOf(compiled.get()))
                .or(() -> schema(grant.server(), grant.tool())
                        .flatMap(schema -> fault(
                                condition.require(),
                                " for " + grant.server() + "/" + grant.tool(),
                                () -> checkAgainst(compiled.get(), schema.get()))));
    }

    private void checkAgainst(Requirement requirement, ToolSchema schema) throws PolicyException {
        requirement.checkAgainst(schema);
        for (Item.Fact fact : factsOf(requirement)) {
            try {
                facts.computeIfAbsent(fact, _ -> Compiled.of(() -> FactUrl.compile(fact.url(), fact.params())))
                        .get()
                        .checkAgainst(schema);
            } catch (PolicyException e) {
                throw new PolicyException("in the params of fact " + fact.name() + ", " + e.getMessage());
            }
        }
    }

    private List<Item.Fact> factsOf(Requirement requirement) throws PolicyException {
        for (String name : requirement.facts()) {
            if (items.get(Key.of(Kind.FACT, name)) == null) {
                throw new PolicyException(Hints.unknown(items, Kind.FACT, name));
            }
        }
        return requirement.facts().stream()
                .map(name -> (Item.Fact) items.get(Key.of(Kind.FACT, name)))
                .toList();
    }

    private Optional<Compiled<ToolSchema>> schema(String server, String tool) {
        return Optional.ofNullable(items.review(server, tool))
                .filter(review -> review.state() == Item.Review.State.APPROVED)
                .map(review -> schemas.computeIfAbsent(
                        review.key(),
                        _ -> Compiled.of(() -> ToolSchema.compile(review.json().getBytes(UTF_8)))));
    }

    private static Optional<String> fault(String source, String where, Check check) {
        try {
            check.run();
            return Optional.empty();
        } catch (PolicyException e) {
            return Optional.of("The expression " + quote(source) + " cannot be used" + where + ": " + e.getMessage());
        }
    }
}
