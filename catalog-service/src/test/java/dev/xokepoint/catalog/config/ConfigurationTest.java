package dev.xokepoint.catalog.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class ConfigurationTest {
    static final String FILE = """
            apiVersion: xokepoint/v1
            servers:
              - name: github
                url: https://mcp.example.com/mcp
                limits: {idle: 45s}
                tools:
                  create:
                    resources:
                      - {type: repo, id: args.repo}
            agents:
              - name: triage
                mode: enforce
                delegations:
                  - {subject: local/alice, expires: 2030-01-01T01:00:00+01:00}
                grants:
                  - server: github
                    tools: [create]
                    resources: {repo: [acme/web]}
                    conditions:
                      - name: open
                        require: "!args.closed"
            """;

    private static List<Mistake> mistakes(String text) {
        return catchThrowableOfType(RefusedException.class, () -> read(text)).mistakes();
    }

    static ItemMap read(String text) {
        return Configuration.read(text, new ItemMap());
    }

    @Test
    void readsEveryItem() {
        assertThat(read(FILE).all())
                .containsExactly(
                        new Item.Server(
                                "github",
                                "https://mcp.example.com/mcp",
                                true,
                                List.of(),
                                Duration.ofSeconds(45),
                                Duration.ofMinutes(5),
                                null,
                                null),
                        new Item.Tool(
                                "github", "create", true, List.of(new Item.Mapping("repo", "args.repo", null)), null),
                        Item.Agent.plain("triage"),
                        new Item.Delegation("triage", "local/alice", Instant.parse("2030-01-01T00:00:00Z")),
                        new Item.Grant(
                                "triage",
                                "github",
                                "create",
                                new TreeMap<>(Map.of("repo", Item.Resources.of(List.of("acme/web")))),
                                List.of(new Item.Condition("open", "!args.closed")),
                                null));
    }

    @Test
    void readsTheSameHoweverItWasSaved() {
        Object tree = new Load(LoadSettings.builder().build()).loadFromString(FILE);
        String json = Json.TRUSTED.mapper().writerWithDefaultPrettyPrinter().writeValueAsString(tree);
        var saved = List.of(
                "\uFEFF" + FILE.replace("\n", "\r\n"),
                "---\n# ours\n" + FILE.replace("\n", "  # why\n\n") + "...\n",
                FILE.replace("limits: {idle: 45s}", "<<: {limits: {idle: 45s}}"),
                json,
                json.replace("  ", "\t"),
                json.replace("/", "\\/"),
                Json.TRUSTED.mapper().writeValueAsString(tree));

        assertThat(saved)
                .allSatisfy(text ->
                        assertThat(read(text).all()).isEqualTo(read(FILE).all()));
    }

    @Test
    void keepsIdsAsTyped() {
        var grant = (Item.Grant)
                read(FILE.replace("acme/web", "007, 1.10, no, any")).get(Key.grant("triage", "github", "create"));

        assertThat(grant.resources().get("repo")).isEqualTo(Item.Resources.of(List.of("007", "1.10", "no", "any")));
    }

    @ParameterizedTest(name = "{0} as {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            xokepoint/v1      | xokepoint/v2              |  1 | apiVersion: xokepoint/v1
            limits:           | limts:                    |  5 | Did you mean "limits"?
            limits: {idle: 45s} | users: []               |  5 | everybody or nobody
            limits: {idle: 45s} | auth: {header: Host, secret: a} | 5 | cannot carry a secret
            limits: {idle: 45s} | auth: {secret: a, bearerSecret: a} | 5 | either bearerSecret
            `mode: enforce`   | `mode:\u00a0enforce`      | 13 | Line 12 has a no-break space
            45s               | 45                        |  5 | such as 500ms
            https:            | http:                     |  4 | loopback only
            https://          | https://me:secret@        |  4 | user name or a password
            id: args.repo     | id: arg.repo              |  9 | cannot be used
            mode: enforce     | mode: report_only         | 12 | Did you mean "report-only"?
            mode: enforce     | enabled: no               | 12 | true or false
            mode: enforce     | name: other               | 12 | given twice
            mode: enforce     | clients: {corp: bot}      | 12 | no connection "corp"
            local/alice       | alice                     | 14 | Did you mean "local/alice"?
            subject:          | group: local/a, subject:  | 14 | either a subject or a group
            +01:00            | ``                        | 14 | with a zone
            2030-01-01T01:00:00+01:00 | null              | 14 | has no value
            server: github    | server: gihtub            | 16 | Did you mean "github"?
            [create]          | create                    | 17 | must be a list
            [create]          | [create, create]          | 16 | given twice
            [create]          | [create, other]           | 18 | maps no resource of type "repo"
            [create]          | [craete]                  | 18 | Did you mean "create"?
            create:           | craete:                   | 18 | Did you mean "craete"? Or is that the typo
            {repo: [acme/web]} | {}                       | 18 | must list their ids
            [acme/web]        | [{under: /data/../x}]     | 18 | Nothing can be under
            "!args.closed"    | facts.repo.open           | 21 | no fact "repo"
            [acme/web]        | []                        | 18 | needs a list of ids
            [create]          | []                        | 17 | needs "tools"
            [acme/web]        | acme/web                  | 18 | must be a list
            "!args.closed"    | 1 + 1                     | 21 | not true or false
            "!args.closed"    | !args.closed true         | 21 | needs quotes
            "!args.closed"    | ! args.closed             | 21 | needs quotes
            """)
    void namesAMistakeAndItsLine(String right, String wrong, int line, String advice) {
        assertThat(mistakes(FILE.replace(right, wrong))).singleElement().satisfies(mistake -> {
            assertThat(mistake.line()).isEqualTo(line);
            assertThat(mistake.message()).contains(advice);
        });
    }

    @Test
    void reportsAllMistakesInOnePass() {
        String text = FILE.replace("idle", "idel").replace("https:", "ftp:").replace("{repo:", "{rpeo:");

        assertThat(mistakes(text))
                .extracting(mistake -> mistake.line() + ":" + mistake.column())
                .containsExactly("4:10", "5:14", "18:20", "18:27");
    }

    @Test
    void refusesWhatIsNotOneConfiguration() {
        assertThat(List.of("", "# nothing\n", "[]", "a: [", FILE + "---\n" + FILE, "[".repeat(100_000)))
                .allSatisfy(text -> assertThat(mistakes(text)).hasSize(1));
    }

    @Test
    void anAgentCannotTakeAnothersId() {
        assertThat(mistakes(FILE + "  - {name: other, clients: {local: triage}}\n"))
                .extracting(Mistake::message)
                .containsOnly("More than one agent is \"triage\" at connection local.");
    }

    @Test
    void aDamagedFileIsReadOrRefusedWithMistakes() {
        var random = new Random(1);
        List<String> pieces = List.of(
                "", "\n", " ", ":", "- ", "[", "]", "{", "}", "\"", "&a ", "*a", "!", "~", "\0", "é", "? ", "\\u");
        int refused = 0;
        for (int round = 0; round < 1_000; round++) {
            int at = random.nextInt(FILE.length() - 5);
            String text = FILE.substring(0, at)
                    + pieces.get(random.nextInt(pieces.size()))
                    + FILE.substring(at + random.nextInt(5));
            try {
                var items = read(text);
                assertThat(items.all(Kind.GRANT))
                        .as(text)
                        .allMatch(grant -> items.server(((Item.Grant) grant).server()) != null);
            } catch (RefusedException e) {
                assertThat(e.mistakes()).as(text).isNotEmpty();
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 999);
    }
}
