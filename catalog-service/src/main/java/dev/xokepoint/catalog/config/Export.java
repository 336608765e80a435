package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.items.ServerAuth;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// Writes what [Configuration] reads. The same items give the same text, with the defaults left out.
public record Export(Items items) {
    public String yaml() {
        return Yaml.of(tree());
    }

    /// To show, and not to apply, so it has no `apiVersion`.
    public String excerpt() {
        return Yaml.of(((ObjectNode) tree()).without("apiVersion"));
    }

    public String json() {
        return Invisible.spelled(tree().toString()) + "\n";
    }

    JsonNode tree() {
        var file = new Fields()
                .with("apiVersion", Configuration.API_VERSION)
                .with("connections", each(items.all(Kind.CONNECTION), Item.Connection.class, Export::connection))
                .with("groups", each(items.all(Kind.GROUP), Item.Group.class, Export::group))
                .with("stores", each(items.all(Kind.STORE), Item.Store.class, Export::store))
                .with("facts", each(items.all(Kind.FACT), Item.Fact.class, Export::fact))
                .with("servers", each(items.all(Kind.SERVER), Item.Server.class, this::server))
                .with("agents", each(items.all(Kind.AGENT), Item.Agent.class, this::agent))
                .with(
                        "administrators",
                        each(items.all(Kind.ADMINISTRATOR), Item.Administrator.class, Export::administrator));
        return Json.TRUSTED.mapper().valueToTree(file);
    }

    private static Fields connection(Item.Connection connection) {
        Item.Claims claims = connection.claims();
        return named(connection.name())
                .with("enabled", connection.enabled(), true)
                .with("issuer", connection.issuer())
                .with("jwksUri", connection.jwksUri())
                .with("audiences", connection.audiences())
                .with(
                        "claims",
                        new Fields()
                                .with("subject", claims.subject(), Item.Claims.DEFAULT.subject())
                                .with("agent", claims.agent(), Item.Claims.DEFAULT.agent())
                                .with("groups", claims.groups(), Item.Claims.DEFAULT.groups()))
                .with("signIn", signIn(connection.signIn()));
    }

    private static @Nullable Fields signIn(Item.@Nullable SignIn signIn) {
        return signIn == null
                ? null
                : new Fields()
                        .with("clientId", signIn.clientId())
                        .with("secret", signIn.secret())
                        .with("scopes", signIn.scopes());
    }

    private static Fields administrator(Item.Administrator administrator) {
        return new Fields()
                .with(administrator.key().owner(), administrator.name())
                .with("role", Words.of(administrator.role()));
    }

    private static Fields oauth(Item.OAuth oauth) {
        return new Fields()
                .with("redirectUris", oauth.redirectUris())
                .with("metadataDocuments", oauth.metadataDocuments())
                .with("dynamicRedirectUris", oauth.dynamicRedirectUris())
                .with("publicKeys", oauth.publicKeys())
                .with("jwksUri", oauth.jwksUri());
    }

    private static @Nullable Object consent(Item.@Nullable Consenters consent) {
        return consent == null ? null : consent.any() ? Spelling.ANY : users(consent.listed());
    }

    private static Fields group(Item.Group group) {
        return named(group.name()).with("members", group.members());
    }

    private static Fields store(Item.Store store) {
        return named(store.name())
                .with("url", store.url())
                .with("storeId", store.storeId())
                .with("modelId", store.modelId())
                .with("user", new TreeMap<>(store.user()))
                .with("auth", auth(store.auth()));
    }

    private static Fields fact(Item.Fact fact) {
        return named(fact.name())
                .with("url", fact.url())
                .with("params", new TreeMap<>(fact.params()))
                .with("timeout", Spelling.words(fact.timeout()), Spelling.words(Item.Fact.DEFAULT_TIMEOUT))
                .with("maxBytes", fact.maxBytes(), Item.Fact.DEFAULT_MAX_BYTES)
                .with("auth", auth(fact.auth()));
    }

    private Fields server(Item.Server server) {
        Map<String, Fields> tools = new TreeMap<>();
        items.ownedBy(Kind.TOOL, server.name())
                .forEach(tool -> tools.put(tool.key().name(), tool((Item.Tool) tool)));
        return named(server.name())
                .with("url", server.url())
                .with("enabled", server.enabled(), true)
                .with("auth", auth(server.auth()))
                .with("users", users(server.users()))
                .with("recordArgs", server.recordArgs())
                .with(
                        "limits",
                        new Fields()
                                .with("idle", Spelling.words(server.idle()), Spelling.words(Item.Server.DEFAULT_IDLE))
                                .with(
                                        "total",
                                        Spelling.words(server.total()),
                                        Spelling.words(Item.Server.DEFAULT_TOTAL)))
                .with("tools", tools);
    }

    private static Fields tool(Item.Tool tool) {
        return new Fields()
                .with("enabled", tool.enabled(), true)
                .with("users", users(tool.users()))
                .with("resources", tool.mappings().stream().map(Export::mapping).toList());
    }

    private static Fields mapping(Item.Mapping mapping) {
        return new Fields()
                .with("type", mapping.type())
                .with("id", mapping.id())
                .with("subjectCheck", mapping.subjectCheck());
    }

    private Fields agent(Item.Agent agent) {
        List<Fields> delegations = new ArrayList<>();
        delegations.addAll(each(
                items.ownedBy(Kind.GROUP_DELEGATION, agent.name()),
                Item.GroupDelegation.class,
                given -> new Fields().with("group", given.group()).with("expires", given.expires())));
        delegations.addAll(each(
                items.ownedBy(Kind.DELEGATION, agent.name()),
                Item.Delegation.class,
                given -> new Fields().with("subject", given.subject()).with("expires", given.expires())));
        return named(agent.name())
                .with("mode", agent.reportOnly() ? Spelling.REPORT_ONLY : null)
                .with("enabled", agent.enabled(), true)
                .with("listUngranted", agent.listUngranted(), false)
                .with("clients", new TreeMap<>(agent.clients()))
                .with("oauth", oauth(agent.oauth()))
                .with("consent", consent(agent.consent()))
                .with("delegations", delegations)
                .with("grants", grants(agent.name()));
    }

    /// Tools of one server that have equal terms share an entry.
    private List<Fields> grants(String agent) {
        Map<Item.Grant, List<String>> toolsByTerms = new LinkedHashMap<>();
        for (Item item : items.ownedBy(Kind.GRANT, agent)) {
            var grant = (Item.Grant) item;
            var terms =
                    new Item.Grant(agent, grant.server(), "", grant.resources(), grant.conditions(), grant.expires());
            toolsByTerms.computeIfAbsent(terms, _ -> new ArrayList<>()).add(grant.tool());
        }
        return toolsByTerms.entrySet().stream()
                .map(shared -> grant(shared.getKey(), shared.getValue()))
                .toList();
    }

    private static Fields grant(Item.Grant terms, List<String> tools) {
        Map<String, Object> resources = new TreeMap<>();
        terms.resources()
                .forEach((type, granted) -> resources.put(
                        type,
                        granted.any()
                                ? Spelling.ANY
                                : Stream.concat(granted.ids().stream(), keyed("under", granted.under()))
                                        .toList()));
        return new Fields()
                .with("server", terms.server())
                .with("tools", tools)
                .with("resources", resources)
                .with("conditions", terms.conditions())
                .with("expires", terms.expires());
    }

    private static @Nullable Fields auth(@Nullable ServerAuth auth) {
        return switch (auth) {
            case null -> null;
            case Item.Auth(var header, var secret) ->
                new Fields().with("header", header).with(header == null ? "bearerSecret" : "secret", secret);
            case ServerAuth.ClientCredentials(var client) -> new Fields().with("clientCredentials", client(client));
            case ServerAuth.TokenExchange(var client, var connection) ->
                new Fields().with("tokenExchange", client(client).with("connection", connection));
            case ServerAuth.GatewayJwt(var audience) ->
                new Fields().always("gatewayJwt", new Fields().with("audience", audience));
        };
    }

    private static Fields client(ServerAuth.Client client) {
        return new Fields()
                .with("tokenUrl", client.tokenUrl())
                .with("clientId", client.clientId())
                .with("secret", client.secret())
                .with("scopes", client.scopes())
                .with("audience", client.audience())
                .with("resource", client.resource());
    }

    private static List<Fields> users(Item.@Nullable Users users) {
        return users == null
                ? List.of()
                : Stream.concat(keyed("group", users.groups()), keyed("subject", users.subjects()))
                        .toList();
    }

    private static Stream<Fields> keyed(String key, Collection<String> values) {
        return values.stream().map(value -> new Fields().with(key, value));
    }

    private static Fields named(String name) {
        return new Fields().with("name", name);
    }

    private static <T> List<Fields> each(List<Item> items, Class<T> type, Function<T, Fields> writer) {
        return items.stream().map(type::cast).map(writer).toList();
    }

    /// A map that leaves out what is absent, empty or the default.
    private static final class Fields extends LinkedHashMap<String, Object> {
        Fields with(String key, @Nullable Object value, Object unlessItIs) {
            return Objects.equals(value, unlessItIs) ? this : with(key, value);
        }

        Fields always(String key, Object value) {
            put(key, value);
            return this;
        }

        Fields with(String key, @Nullable Object value) {
            boolean empty = (value instanceof Collection<?> list && list.isEmpty())
                    || (value instanceof Map<?, ?> map && map.isEmpty());
            if (value != null && !empty) {
                put(key, value);
            }
            return this;
        }
    }
}
