package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.ServerAuth;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.StringNode;

/// Valid items of every configured kind, with text that YAML would misread if it were not quoted.
final class RandomPolicy {
    private static final List<String> NAMES = List.of("a", "null", "No", "007", "1e3", "0x1F", "1.0", "any", "30s");
    private static final List<String> PIECES = List.of(
            "a",
            "any",
            "null",
            "~",
            "true",
            "007",
            ".inf",
            " ",
            ":",
            ": ",
            " #",
            "-",
            "- ",
            "? ",
            "!",
            "&a",
            "*a",
            "|",
            ">",
            "%",
            "@",
            "`",
            "'",
            "\"",
            "\\",
            "\\n",
            ",",
            "[",
            "]",
            "{",
            "}",
            "<<",
            "---",
            "${HOME}",
            "/",
            "é",
            "🌍",
            "\u00a0",
            "\u200b",
            "\u2028",
            "\ufeff",
            "\uffff",
            "\udb40\udc41",
            "2030-01-01");

    private final Random random;
    private final ItemMap items = new ItemMap();
    private boolean discoverable;

    private RandomPolicy(long seed) {
        random = new Random(seed);
    }

    static ItemMap of(long seed) {
        var policy = new RandomPolicy(seed);
        policy.sources();
        List<Item.Tool> tools = policy.some(() -> policy.pick(NAMES)).stream()
                .flatMap(name -> policy.server(name).stream())
                .toList();
        policy.some(() -> policy.pick(NAMES)).forEach(name -> policy.agent(name, tools));
        return policy.items;
    }

    private void sources() {
        var claims = random.nextBoolean() ? Item.Claims.DEFAULT : new Item.Claims(text(), "azp", text());
        String keys = maybe("https://idp.example.com/keys?a=[1]#b");
        discoverable = keys == null;
        String issuer = discoverable ? "https://idp.example.com" : text();
        add(new Item.Connection(
                "corp",
                random.nextBoolean(),
                issuer,
                keys,
                some(this::text),
                claims,
                keys == null ? maybe(new Item.SignIn(id(), maybe(pick(NAMES)), some(() -> pick(NAMES)))) : null));
        some(this::who).forEach(name -> add(new Item.Administrator(true, name, pick(List.of(AdminRole.values())))));
        some(this::who).forEach(name -> add(new Item.Group(name, some(this::who))));
        add(new Item.Store(
                "app", "http://[::1]:8080", pick(NAMES), maybe(text()), Map.of("corp", "user:{id}"), auth()));
        add(new Item.Fact(
                pick(NAMES),
                "https://example.com/{null}",
                Map.of("null", literal()),
                Duration.ofMillis(pick(List.of(1, 1500, 2000, 5000))),
                pick(List.of(1, Item.Fact.DEFAULT_MAX_BYTES)),
                auth()));
    }

    private List<Item.Tool> server(String name) {
        add(new Item.Server(
                name,
                "https://example.com/mcp",
                random.nextBoolean(),
                List.copyOf(some(this::text)),
                limit(),
                limit(),
                serverAuth(),
                users()));
        return some(this::id).stream().map(tool -> tool(name, tool)).toList();
    }

    private Item.Tool tool(String server, String name) {
        List<Item.Mapping> mappings = some(() -> pick(NAMES)).reversed().stream()
                .map(type -> new Item.Mapping(type, "args.a + " + literal(), maybe(new Item.SubjectCheck("app", type))))
                .toList();
        var tool = new Item.Tool(server, name, random.nextBoolean(), mappings, users());
        add(tool);
        return tool;
    }

    private Item.Consenters consent() {
        Item.Users listed = users();
        return listed != null
                ? new Item.Consenters(false, listed)
                : maybe(new Item.Consenters(true, new Item.Users(new TreeSet<>(), new TreeSet<>())));
    }

    private void agent(String name, List<Item.Tool> tools) {
        Map<String, String> clients = random.nextBoolean() ? Map.of() : Map.of("corp", id() + "=" + name);
        add(new Item.Agent(
                name,
                random.nextBoolean(),
                random.nextBoolean(),
                clients,
                random.nextBoolean(),
                consent(),
                Item.OAuth.NONE));
        some(this::who).forEach(subject -> add(new Item.Delegation(name, subject, expiry())));
        some(this::who).forEach(group -> add(new Item.GroupDelegation(name, group, expiry())));
        for (Item.Tool tool : tools) {
            var resources = new TreeMap<String, Item.Resources>();
            for (Item.Mapping mapping : tool.mappings()) {
                var listed = new Item.Resources(false, some(this::id), some(() -> "/x y/" + pick(NAMES)));
                boolean empty = listed.ids().isEmpty() && listed.under().isEmpty();
                resources.put(mapping.type(), empty || random.nextInt(3) == 0 ? Item.Resources.ANY : listed);
            }
            List<Item.Condition> conditions = some(() -> pick(NAMES)).reversed().stream()
                    .map(condition -> new Item.Condition(
                            condition, pick(List.of("!(", "(\n\t", " (\r\n")) + "args.a == " + literal() + ") "))
                    .toList();
            add(new Item.Grant(name, tool.server(), tool.name(), resources, conditions, expiry()));
            add(Item.Grant.plain(name, tool.server(), "plain " + id()));
        }
    }

    private String id() {
        return Stream.generate(() -> pick(PIECES)).limit(1 + random.nextInt(3)).collect(Collectors.joining());
    }

    private String text() {
        return random.nextInt(4) == 0 ? pick(List.of("", "\n", "a\tb\r\n", "\0\u001b\u007f\u0085")) : id();
    }

    private String literal() {
        return StringNode.valueOf(id()).toString();
    }

    private String who() {
        return pick(List.of("local/", "corp/")) + id();
    }

    private Duration limit() {
        return Duration.ofMillis(pick(List.of(1, 30_000, 90_000, 300_000, 3_600_001, 86_400_000)));
    }

    private @Nullable Instant expiry() {
        return maybe(Instant.ofEpochSecond(random.nextLong(1, 250_000_000_000L), pick(List.of(0, 1, 500_000_000))));
    }

    private @Nullable ServerAuth serverAuth() {
        var client = new ServerAuth.Client(
                "https://idp.example.com/token",
                "c" + id(),
                pick(NAMES),
                some(() -> pick(NAMES)),
                maybe("a" + id()),
                maybe("urn:example:api"));
        return switch (random.nextInt(5)) {
            case 0 -> new ServerAuth.ClientCredentials(client);
            case 1 -> new ServerAuth.TokenExchange(client, discoverable ? maybe("corp") : null);
            case 2 -> new ServerAuth.GatewayJwt(maybe("a" + id()));
            default -> auth();
        };
    }

    private Item.@Nullable Auth auth() {
        return maybe(new Item.Auth(maybe("X-Key"), pick(NAMES)));
    }

    private Item.@Nullable Users users() {
        var users = new Item.Users(some(this::who), some(this::who));
        return users.subjects().isEmpty() && users.groups().isEmpty() ? null : maybe(users);
    }

    private SortedSet<String> some(Supplier<String> source) {
        return Stream.generate(source).limit(random.nextInt(4)).collect(Collectors.toCollection(TreeSet::new));
    }

    private <T> @Nullable T maybe(T value) {
        return random.nextBoolean() ? value : null;
    }

    private <T> T pick(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }

    private void add(Item item) {
        items.set(item.key(), item);
    }
}
