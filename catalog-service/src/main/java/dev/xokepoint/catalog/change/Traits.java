package dev.xokepoint.catalog.change;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ServerAuth;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An item's settings in words, under the names that a configuration file gives them.
public final class Traits {
    private static final String NONE = "none";

    private Traits() {}

    /// The settings that differ, each with its value before and after.
    public record Difference(String name, String before, String after) {}

    /// Something new is compared with what it would be if nothing were set.
    public static List<Difference> between(@Nullable Item before, Item after) {
        Map<String, String> was =
                before == null && hasNoDefaults(after) ? Map.of() : of(before == null ? blank(after) : before);
        return of(after).entrySet().stream()
                .map(now -> new Difference(now.getKey(), was.getOrDefault(now.getKey(), NONE), now.getValue()))
                .filter(difference -> !difference.before().equals(difference.after()))
                .toList();
    }

    private static boolean hasNoDefaults(Item item) {
        return item instanceof Item.Administrator || item instanceof Item.AdminToken || item instanceof Item.Hold;
    }

    private static Item blank(Item item) {
        return switch (item) {
            case Item.Server server -> Item.Server.plain(server.name(), "");
            case Item.Tool tool -> Item.Tool.plain(tool.server(), tool.name());
            case Item.Agent agent -> Item.Agent.plain(agent.name());
            case Item.Delegation delegation -> new Item.Delegation(delegation.agent(), delegation.subject(), null);
            case Item.GroupDelegation delegation ->
                new Item.GroupDelegation(delegation.agent(), delegation.group(), null);
            case Item.Connection connection ->
                new Item.Connection(connection.name(), true, "", null, new TreeSet<>(), Item.Claims.DEFAULT, null);
            case Item.Group group -> new Item.Group(group.name(), new TreeSet<>());
            case Item.Store store -> new Item.Store(store.name(), "", "", null, Map.of(), null);
            case Item.Fact fact ->
                new Item.Fact(fact.name(), "", Map.of(), Item.Fact.DEFAULT_TIMEOUT, Item.Fact.DEFAULT_MAX_BYTES, null);
            case Item.Grant grant -> Item.Grant.plain(grant.agent(), grant.server(), grant.tool());
            default -> item;
        };
    }

    private static Map<String, String> of(Item item) {
        Map<String, String> traits = new LinkedHashMap<>();
        switch (item) {
            case Item.Server server -> {
                traits.put("url", server.url());
                traits.put("enabled", String.valueOf(server.enabled()));
                traits.put("recordArgs", server.recordArgs().toString());
                traits.put("limits.idle", Spelling.words(server.idle()));
                traits.put("limits.total", Spelling.words(server.total()));
                traits.put("auth", words(server.auth()));
                traits.put("users", words(server.users()));
            }
            case Item.Tool tool -> {
                traits.put("enabled", String.valueOf(tool.enabled()));
                traits.put("users", words(tool.users()));
                traits.put(
                        "resources", tool.mappings().stream().map(Traits::words).collect(joining(", ")));
            }
            case Item.Agent agent -> {
                traits.put("enabled", String.valueOf(agent.enabled()));
                traits.put("mode", agent.reportOnly() ? Spelling.REPORT_ONLY : Spelling.ENFORCE);
                traits.put("clients", new TreeMap<>(agent.clients()).toString());
                traits.put("listUngranted", String.valueOf(agent.listUngranted()));
                Item.Consenters consent = agent.consent();
                traits.put("consent", consent == null ? "" : consent.any() ? Spelling.ANY : words(consent.listed()));
                Item.OAuth oauth = agent.oauth();
                traits.put("oauth.redirectUris", oauth.redirectUris().toString());
                traits.put("oauth.metadataDocuments", oauth.metadataDocuments().toString());
                traits.put(
                        "oauth.dynamicRedirectUris", oauth.dynamicRedirectUris().toString());
                traits.put(
                        "oauth.publicKeys",
                        oauth.publicKeys().stream()
                                .map(key -> "sha256:" + Credentials.digest(key).substring(0, 32))
                                .toList()
                                .toString());
                traits.put("oauth.jwksUri", Objects.toString(oauth.jwksUri(), ""));
            }
            case Item.Delegation delegation -> traits.put("expires", Objects.toString(delegation.expires(), "never"));
            case Item.Grant grant -> {
                traits.put(
                        "resources",
                        grant.resources().entrySet().stream()
                                .map(type -> type.getKey() + " " + words(type.getValue()))
                                .collect(joining(", ")));
                traits.put(
                        "conditions",
                        grant.conditions().stream()
                                .map(c -> c.name() + " (" + c.require() + ")")
                                .collect(joining(", ")));
                traits.put("expires", Objects.toString(grant.expires(), "never"));
            }
            case Item.GroupDelegation delegation ->
                traits.put("expires", Objects.toString(delegation.expires(), "never"));
            case Item.Connection connection -> {
                traits.put("enabled", String.valueOf(connection.enabled()));
                traits.put("issuer", connection.issuer());
                traits.put("jwksUri", Objects.toString(connection.jwksUri(), ""));
                traits.put("audiences", connection.audiences().toString());
                traits.put("claims.subject", connection.claims().subject());
                traits.put("claims.agent", connection.claims().agent());
                traits.put("claims.groups", connection.claims().groups());
                Item.SignIn signIn = connection.signIn();
                traits.put(
                        "signIn",
                        signIn == null
                                ? ""
                                : "client " + signIn.clientId() + ", secret " + Objects.toString(signIn.secret(), NONE)
                                        + ", scopes " + signIn.scopes());
            }
            case Item.Administrator administrator -> traits.put("role", Words.of(administrator.role()));
            case Item.AdminToken token -> {
                traits.put("role", Words.of(token.role()));
                traits.put("expires", Objects.toString(token.expires(), "never"));
            }
            case Item.Hold hold -> traits.put("backup", hold.backedUp().toString());
            case Item.Group group -> traits.put("members", group.members().toString());
            case Item.Store store -> {
                traits.put("url", store.url());
                traits.put("storeId", store.storeId());
                traits.put("modelId", Objects.toString(store.modelId(), ""));
                traits.put("user", new TreeMap<>(store.user()).toString());
                traits.put("auth", words(store.auth()));
            }
            case Item.Fact fact -> {
                traits.put("url", fact.url());
                traits.put("params", new TreeMap<>(fact.params()).toString());
                traits.put("timeout", Spelling.words(fact.timeout()));
                traits.put("maxBytes", String.valueOf(fact.maxBytes()));
                traits.put("auth", words(fact.auth()));
            }
            default -> {}
        }
        traits.replaceAll((_, value) -> value.isEmpty() ? NONE : value);
        return traits;
    }

    private static String words(@Nullable ServerAuth auth) {
        return switch (auth) {
            case null -> "";
            case Item.Auth(var header, var secret) -> "secret " + secret + " as " + Objects.toString(header, "bearer");
            case ServerAuth.ClientCredentials(var client) -> "clientCredentials " + words(client);
            case ServerAuth.TokenExchange(var client, var connection) ->
                "tokenExchange " + words(client)
                        + optional(", sent the callers' own tokens of connection ", connection);
            case ServerAuth.GatewayJwt(var audience) -> "gatewayJwt" + optional(" for ", audience);
        };
    }

    private static String words(ServerAuth.Client client) {
        return "at " + client.tokenUrl() + ", client " + client.clientId() + ", secret " + client.secret()
                + (client.scopes().isEmpty() ? "" : ", scopes " + client.scopes())
                + optional(", audience ", client.audience())
                + optional(", resource ", client.resource());
    }

    private static String optional(String label, @Nullable String value) {
        return value == null ? "" : label + value;
    }

    private static String words(Item.@Nullable Users users) {
        return users == null ? "" : listed(users.subjects(), "group ", users.groups());
    }

    private static String words(Item.Resources resources) {
        return resources.any() ? Spelling.ANY : listed(resources.ids(), "under ", resources.under());
    }

    private static String words(Item.Mapping mapping) {
        Item.SubjectCheck check = mapping.subjectCheck();
        return mapping.type() + " = " + mapping.id()
                + (check == null ? "" : " (" + check.relation() + " in " + check.store() + ")");
    }

    private static String listed(Set<String> plain, String mark, Set<String> marked) {
        return Stream.concat(plain.stream(), marked.stream().map(mark::concat))
                .toList()
                .toString();
    }
}
