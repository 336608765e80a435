package dev.xokepoint.cli.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.cli.Main;
import dev.xokepoint.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import tools.jackson.databind.JsonNode;

class TestCommandTest {
    private static final Path EXAMPLES = Path.of("../examples");
    private static final String DEFAULTS = """
            defaults: {subject: corp/carl, agent: triage, server: github, tool: create_issue,
              arguments: {owner: acme, repo: web, title: t}, time: 2029-01-01T00:00:00Z,
              facts: {repo: {archived: false}}, stores: {app: {writer: {"repo:acme/web": true}}}}
            cases:
            """;

    private record Run(int code, String out, String err) {}

    @TempDir
    Path folder;

    @BeforeEach
    void copyThePolicy() throws IOException {
        for (String name : List.of("xokepoint.yaml", "xokepoint.lock")) {
            Files.copy(EXAMPLES.resolve(name), folder.resolve(name));
        }
    }

    private static Run run(Path cases, String... flags) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] args = Stream.concat(Stream.of("test", "-f", cases.toString()), Stream.of(flags))
                .toArray(String[]::new);
        int code = Main.run(Map.of(), new PrintWriter(out), new PrintWriter(err), args);
        return new Run(code, out.toString(), err.toString());
    }

    private Run run(String cases, String... flags) throws IOException {
        return run(Files.writeString(folder.resolve("cases.yaml"), cases), flags);
    }

    private Run runOne(String fields) throws IOException {
        return run(DEFAULTS + "  - {name: n, " + fields + "}");
    }

    private void edit(String file, String from, String to) throws IOException {
        Files.writeString(
                folder.resolve(file), Files.readString(folder.resolve(file)).replace(from, to));
    }

    @Test
    void theExamplePasses() {
        Run run = run(EXAMPLES.resolve("cases.yaml"));

        assertThat(run.err()).isEmpty();
        assertThat(run.out()).doesNotContain("FAIL", "Note").endsWith("17 cases passed.\n");
        assertThat(run.code()).isZero();
    }

    @Test
    void aWiderPolicyFailsTheExampleAndShowsThePath() throws IOException {
        edit("xokepoint.yaml", "[acme/web, acme/api]", "any");

        Run run = run(
                EXAMPLES.resolve("cases.yaml"),
                "--config",
                folder.resolve("xokepoint.yaml").toString());

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out())
                .contains("FAIL  triage stays out of other repositories (line 56)")
                .contains("Expected DENY resource_not_granted, but got ALLOW.")
                .containsPattern("└─ repo acme/payroll +granted");
        assertThat(run.err()).isEqualTo("xokepoint: 1 of 17 cases failed.\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            agent: triaeg, expect: DENY, reason: no_grant           | Did you mean "triage"?
            server: githb, expect: DENY, reason: no_grant           | Did you mean "github"?
            tool: delete_rpo, expect: DENY, reason: no_grant        | Did you mean "delete_repo"?
            subject: crop/al, expect: DENY, reason: no_delegation   | Did you mean "corp"?
            expect: DENY                                            | DENY needs a "reason"
            expect: ALLOW, reason: no_grant                         | ALLOW has no reason
            expect: DENY, reason: no_grnat                          | Did you mean "no_grant"?
            expect: ALLOW, facts: {rpeo: 1}                         | Did you mean "repo"?
            expect: ALLOW, groups: [local/x]                        | cannot name the group
            expect: ALLOW, time: 2029-01-01                         | not a time with a zone
            expect: ALLOW, arguments: {a: 007}                      | Put it in quotes
            expect: ALLOW, arguments: {a: .inf}                     | JSON has no number
            expect: ALLOW, arguments: {a: 1, a: 2}                  | given twice
            expect: ALLOW, arguments: &self {a: *self}              | nested more than
            """)
    void aMistakeJudgesNothing(String fields, String message) throws IOException {
        Run run = runOne(fields);

        assertThat(run.err()).contains("cases.yaml:5:", message);
        assertThat(run.out()).isEmpty();
        assertThat(run.code()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            facts: {}, expect: BLOCK, reason: fact_unavailable        | 1 | needs fact repo
            stores: {}, expect: BLOCK, reason: openfga_unavailable    | 1 | whether user:carl is writer of repo:acme/web
            claims: {sub: alice}, expect: ALLOW                       | 1 | The claim sub follows from
            expect: DENY, reason: no_grant, facts: {repo: {archived: true}} | 1 | but got DENY condition_false
            claims: {exp: 5}, expect: ALLOW                           | 1 | The token expired
            claims: {aud: other}, expect: DENY, reason: invalid_token | 0 | ok
            claims: {groups: [engineering]}, subject: corp/x, expect: allow | 0 | ok
            subject: local/carl, expect: DENY, reason: no_delegation  | 0 | ok
            facts: {repo: {archived: "false"}}, expect: BLOCK, reason: expression_failed | 0 | ok
            arguments: {owner: acme, repo: web, title: 1}, expect: DENY, reason: invalid_arguments | 0 | ok
            arguments: {owner: acme, repo: web, title: "\\ud800"}, expect: DENY, reason: no_grant | 1 | but got
            agent: triage-bot, expect: DENY, reason: unknown_agent    | 0 | Note: There is no agent
            server: jira, expect: DENY, reason: unknown_server        | 0 | Note: There is no server
            tool: delete_rpo, expect: DENY, reason: tool_not_approved | 0 | Did you mean "delete_repo"?
            """)
    void aCaseIsJudged(String fields, int code, String shown) throws IOException {
        Run run = runOne(fields);

        assertThat(run.out()).as(run.err()).contains(shown);
        assertThat(run.code()).isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource({"9007199254740993, 0", "0x20000000000001, 0", "9007199254740992, 1", "'\"9007199254740993\"', 1"})
    void numbersAreExact(String id, int code) throws IOException {
        edit("xokepoint.yaml", "!facts.repo.archived", "facts.repo.id == 9007199254740993");

        assertThat(runOne("expect: ALLOW, facts: {repo: {id: " + id + "}}").code())
                .isEqualTo(code);
    }

    @Test
    void allMistakesComeAtOnce() throws IOException {
        Run run = run("lokc: x\n" + DEFAULTS + "  - {name: a, expect: ALLOW, tol: x}\n  - {name: a, expect: ALOW}\n");

        assertThat(run.err()).contains("4 mistakes", ":1:1: ", ":6:30: ", ":7:12: Two cases", ":7:23: ");
    }

    @Test
    void theWrongFilesAreNamed() throws IOException {
        assertThat(run(folder.resolve("xokepoint.yaml")).err()).contains("looks like a configuration", "--config");
        assertThat(run("cases: []").err()).contains("There is no case");
        assertThat(run("lock: gone.lock\ncases: []").err()).contains("gone.lock", "xokepoint lock");

        edit("xokepoint.yaml", "facts.repo.archived", "args.archived");
        assertThat(runOne("expect: ALLOW").err()).contains("xokepoint.yaml:", "archived");
    }

    @Test
    void aLockForAnotherUrlApprovesNothing() throws IOException {
        edit("xokepoint.yaml", "github.mcp.example.com", "other.example.com");

        Run run = runOne("expect: ALLOW");

        assertThat(run.err()).contains("xokepoint.yaml:", "The lock has server github at");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void reportsKeepTextAsText() throws Exception {
        Path report = folder.resolve("new/report.xml");
        String cases = DEFAULTS + """
                  - {name: "]]></a> & \\"x\\" \\e\\0\\n", expect: DENY, reason: no_grant}
                  - {name: fine, expect: ALLOW}
                """;

        Run run = run(cases, "--json", "--junit", report.toString());

        List<JsonNode> lines =
                run.out().lines().map(Json.TRUSTED.mapper()::readTree).toList();
        assertThat(lines).extracting(line -> line.path("passed").asBoolean()).containsExactly(false, true);
        assertThat(lines.getFirst().path("name").asString()).isEqualTo("]]></a> & \"x\" \u001b\0\n");
        Element suite = suite(report);
        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(((Element) suite.getElementsByTagName("testcase").item(0)).getAttribute("name"))
                .isEqualTo("]]></a> & \"x\" \\u001b\\u0000\\n");

        run("cases: []", "--junit", report.toString());
        assertThat(suite(report).getAttribute("errors")).isEqualTo("1");

        run(cases, "--junit", folder.resolve("cases.yaml").toString());
        assertThat(folder.resolve("cases.yaml")).hasContent(cases);
    }

    private static Element suite(Path report) throws Exception {
        return (Element) DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(report.toFile())
                .getElementsByTagName("testsuite")
                .item(0);
    }
}
