package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.change.Spelling.unless;
import static dev.xokepoint.catalog.refusal.Hints.quote;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.FactUrl;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The rules for what Xokepoint connects to: servers, customers' stores and fact sources.
record SourceRules(Items items, IdentityRules identities, Flaws flaws) {
    private static final Pattern HEADER = Pattern.compile(
            "(?i)(?!(accept.*|connection|content-.*|expect|host|mcp-.*|te|trace.*|transfer-encoding|upgrade)$)[a-z0-9-]{1,64}");
    private static final Pattern USER = Pattern.compile("[^:#\\s{}]+:[^:#\\s{}]*\\{id}[^:#\\s{}]*");

    void check(Item.Server server) {
        check("a server", server.name(), server.url(), server.auth() instanceof Item.Auth stored ? stored : null);
        new AuthRules(items, flaws).check(server);
        identities.check(server.users());
    }

    void check(Item.Store store) {
        check("a store", store.name(), store.url(), store.auth());
        flaws.note(Spelling.name("a store's id", store.storeId()), "storeId");
        flaws.note(unless(!store.user().isEmpty(), "A store needs \"user\", such as {corp: \"user:{id}\"}."), "user");
        store.user()
                .forEach((connection, user) -> flaws.note(
                        identities
                                .connection(connection)
                                .or(() -> unless(
                                        USER.matcher(user).matches(), quote(user) + " must look like \"user:{id}\".")),
                        "user",
                        connection));
    }

    void check(Item.Fact fact) {
        check("a fact", fact.name(), fact.url().replaceAll("\\{[^{}]*}", "x"), fact.auth());
        try {
            FactUrl.compile(fact.url(), fact.params());
        } catch (PolicyException e) {
            flaws.note(Optional.of("Fact " + fact.name() + " cannot be used: " + e.getMessage()), "params");
        }
    }

    /// It is not quoted: it may be the secret itself, put here by mistake.
    static Optional<String> secretName(String name, String key) {
        return Spelling.name("a secret", name)
                .map(_ -> quote(key) + " takes the name that a secret was given with `xokepoint secret set`.");
    }

    private void check(String what, String name, String url, Item.@Nullable Auth auth) {
        flaws.note(Spelling.name(what, name), "name");
        flaws.note(Spelling.url(url), "url");
        if (auth != null) {
            flaws.note(secretName(auth.secret(), "auth"), "auth");
            String header = auth.header();
            if (header != null) {
                flaws.note(
                        unless(HEADER.matcher(header).matches(), quote(header) + " cannot carry a secret."),
                        "auth",
                        "header");
            }
        }
    }
}
