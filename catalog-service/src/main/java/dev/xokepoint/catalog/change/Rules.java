package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.change.Spelling.unless;
import static dev.xokepoint.catalog.refusal.Hints.quote;

import com.google.common.base.Suppliers;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Typos;
import dev.xokepoint.policy.cel.Paths;
import dev.xokepoint.policy.cel.ResourceIds;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/// What an item must satisfy among the others, by whatever means it is changed.
public final class Rules {
    /// `path` leads to the fault from the item's entry in a configuration file, by keys and indexes.
    public record Flaw(List<Object> path, String message) {}

    private final Items items;
    private final Flaws flaws = new Flaws();
    private final IdentityRules identities;
    private final SourceRules sources;
    /// It reads every agent, which most changes do not need.
    private final Supplier<OAuthRules> oauth;

    private final Expressions expressions;

    public Rules(Items items) {
        this.items = items;
        identities = new IdentityRules(items, flaws);
        sources = new SourceRules(items, identities, flaws);
        oauth = Suppliers.memoize(() -> new OAuthRules(items, identities, flaws));
        expressions = new Expressions(items);
    }

    /// What is wrong with the name of a "subject" or a "group".
    public Optional<String> qualified(String what, String name) {
        return identities.qualified(what, name);
    }

    public List<Flaw> flawsOf(Item item) {
        switch (item) {
            case Item.Connection connection -> {
                identities.check(connection);
                oauth.get().check(connection);
            }
            case Item.Group group -> identities.check(group);
            case Item.Agent agent -> {
                identities.check(agent);
                oauth.get().check(agent);
            }
            case Item.Administrator administrator -> identities.check(administrator);
            case Item.AdminToken token -> flaws.note(Spelling.name("a token", token.name()));
            case Item.Gateway gateway -> flaws.note(Spelling.name("a gateway", gateway.name()));
            case Item.Consent consent -> flaws.note(identities.qualified("subject", consent.subject()));
            case Item.Delegation delegation ->
                flaws.note(identities.qualified("subject", delegation.subject()), "subject");
            case Item.GroupDelegation delegation ->
                flaws.note(identities.qualified("group", delegation.group()), "group");
            case Item.Server server -> sources.check(server);
            case Item.Store store -> sources.check(store);
            case Item.Fact fact -> sources.check(fact);
            case Item.Tool tool -> check(tool);
            case Item.Grant grant -> check(grant);
            case Item.Review review -> checkApproval(review);
            case Item.Installation _,
                    Item.Listing _,
                    Item.Definition _,
                    Item.Secret _,
                    Item.Suspension _,
                    Item.Hold _,
                    Item.SigningKey _ -> {}
        }
        return flaws.take();
    }

    private void check(Item.Tool tool) {
        flaws.note(Spelling.id("a tool's name", tool.name()));
        identities.check(tool.users());
        for (int i = 0; i < tool.mappings().size(); i++) {
            Item.Mapping mapping = tool.mappings().get(i);
            flaws.note(Spelling.name("a resource type", mapping.type()), "resources", i, "type");
            flaws.note(expressions.mapping(tool, mapping), "resources", i, "id");
            Item.SubjectCheck check = mapping.subjectCheck();
            if (check != null) {
                flaws.note(Hints.missing(items, Kind.STORE, check.store()), "resources", i, "subjectCheck", "store");
                flaws.note(Spelling.name("a relation", check.relation()), "resources", i, "subjectCheck", "relation");
            }
        }
    }

    private void check(Item.Grant grant) {
        flaws.note(Spelling.id("a tool's name", grant.tool()), "tools");
        flaws.note(Hints.missing(items, Kind.SERVER, grant.server()), "server");
        if (items.server(grant.server()) != null) {
            checkResources(grant);
        }
        Set<String> names = new HashSet<>();
        for (int i = 0; i < grant.conditions().size(); i++) {
            var condition = grant.conditions().get(i);
            flaws.note(
                    Spelling.name("a condition", condition.name())
                            .or(() -> unless(
                                    names.add(condition.name()),
                                    "Two conditions are named " + quote(condition.name()) + ".")),
                    "conditions",
                    i,
                    "name");
            flaws.note(expressions.condition(grant, condition), "conditions", i, "require");
        }
    }

    /// What was written for a tool before it had a reviewed schema is checked now.
    private void checkApproval(Item.Review review) {
        if (review.state() != Item.Review.State.APPROVED) {
            return;
        }
        Item.Tool tool = items.tool(review.server(), review.tool());
        tool.mappings().forEach(mapping -> flaws.note(expressions.mapping(tool, mapping)));
        for (Item.Grant grant : expressions.conditionalGrantsOf(review)) {
            for (Item.Condition condition : grant.conditions()) {
                flaws.note(expressions
                        .condition(grant, condition)
                        .map(fault -> "In the grant of agent " + grant.agent() + ": " + fault));
            }
        }
    }

    private void checkResources(Item.Grant grant) {
        String tool = grant.server() + "/" + grant.tool();
        List<String> mapped = items.tool(grant.server(), grant.tool()).mappings().stream()
                .map(Item.Mapping::type)
                .distinct()
                .toList();
        for (String type : mapped) {
            String advice =
                    tool + " maps resources of type " + quote(type) + ", so its grant must list their ids, or any.";
            flaws.note(unless(grant.resources().containsKey(type), advice), "resources");
        }
        grant.resources().forEach((type, granted) -> {
            if (!mapped.contains(type)) {
                String advice =
                        tool + " maps no resource of type " + quote(type) + ", so listing them would limit nothing.";
                flaws.note(
                        Optional.of(advice + (mapped.isEmpty() ? namesake(grant, type) : Typos.nearest(type, mapped))),
                        "resources",
                        type);
            }
            granted.ids().stream()
                    .filter(id -> !ResourceIds.isValid(id))
                    .forEach(id ->
                            flaws.note(Optional.of(quote(id) + " is not a valid resource id."), "resources", type));
            granted.under().stream()
                    .filter(path -> !ResourceIds.isValid(path) || !Paths.isPlain(path))
                    .map(path -> "Nothing can be under " + quote(path)
                            + ": a path holds no '..', '.', '//', backslash or percent-encoding.")
                    .forEach(fault -> flaws.note(Optional.of(fault), "resources", type));
        });
    }

    /// A tool's name is written twice, in its settings and in its grant, and either may hold the typo.
    private String namesake(Item.Grant grant, String type) {
        List<String> mapping = items.ownedBy(Kind.TOOL, grant.server()).stream()
                .map(Item.Tool.class::cast)
                .filter(tool ->
                        tool.mappings().stream().anyMatch(each -> each.type().equals(type)))
                .map(Item.Tool::name)
                .toList();
        String hint = Typos.nearest(grant.tool(), mapping);
        return hint.isEmpty() ? "" : hint + " Or is that the typo, under the server's \"tools\"?";
    }
}
