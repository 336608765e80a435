package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/// Times every command and page, and the token endpoint, with a large policy.
final class Administration {
    private static final String TRIAL =
            "subject=local/user20&server=server2&tool=tool0&arguments={\"repo\":\"repo1\",\"size\":1}";

    private final Instance instance;
    private final LargePolicy policy;
    private final Sheet sheet = new Sheet();
    private final Terminal terminal;
    private final Screens screens;
    private final Requests requests;

    private Administration(Instance instance, LargePolicy policy) throws Exception {
        this.instance = instance;
        this.policy = policy;
        terminal = new Terminal(instance, sheet);
        screens = new Screens(instance, sheet);
        requests = new Requests(instance);
    }

    static void report(Instance.Builder settings) throws Exception {
        Sheet.print("A tenth", measure(settings, new LargePolicy(10)), "Whole", measure(settings, new LargePolicy(1)));
    }

    private static Sheet measure(Instance.Builder settings, LargePolicy policy) throws Exception {
        try (CountingServer first = LargePolicy.server(policy.listedTools());
                CountingServer others = LargePolicy.server(policy.toolsOfOthers());
                var staff = new Staff();
                Instance instance = settings.start()) {
            var run = new Administration(instance, policy);
            String firstChange = run.timeFiles(policy.yaml(first, others) + SignInSteps.policy(staff));
            run.timeSmallCommands();
            run.timePages(firstChange);
            new SignInSteps(instance, staff, run.sheet).time(run.terminal);
            run.timeTrail();
            var changes = new SingleChanges(instance, run.terminal, run.sheet);
            changes.timeCommands(others.url());
            changes.timeRequests();
            run.terminal.timeSecondUp();
            run.terminal.requireEveryCommand();
            run.screens.requireEveryPage();
            return run.sheet;
        }
    }

    /// Returns the number of the first apply's change.
    private String timeFiles(String yaml) throws IOException {
        Path file = Files.writeString(terminal.file("xokepoint.yaml"), yaml);
        terminal.time("The first `apply`", "apply -f xokepoint.yaml --yes", "Applied as change");
        String change = find("(?<=Applied as change )\\d+", terminal.printed());
        sheet.time(
                "Approving a server's tools, at the API",
                policy.servers(),
                i -> Sheet.expect(
                        "approved", requests.post("servers/server" + i + "/review", "{\"approveAll\":true}")));
        // Each has a text of its own, since the catalog remembers the last that it read.
        Files.writeString(file, yaml.replaceFirst("local/user0\n", "local/planned\n"));
        terminal.time("`plan` of one changed line", "plan -f xokepoint.yaml", "local/planned");
        Files.writeString(file, yaml.replaceFirst("local/user0\n", "local/applied\n"));
        terminal.time("`apply` of one changed line", "apply -f xokepoint.yaml --yes", "Applied as change");
        terminal.time("`rollback` of that line", "rollback " + change + " --yes", "Applied as change");
        terminal.time("export", "local/user0\n");
        terminal.time("lock", "approved tools");
        Files.writeString(file, yaml.replaceFirst("local/user0\n", "local/locked\n"));
        terminal.time(
                "`apply --lock` of one changed line",
                "apply -f xokepoint.yaml --lock xokepoint.lock --yes --overwrite",
                "Applied as change");
        Files.writeString(terminal.file("cases.yaml"), """
                cases:
                  - {name: small, subject: local/user1, agent: agent0, server: server0, tool: tool0,
                     arguments: {repo: repo0, size: 1}, expect: ALLOW}
                """);
        terminal.time("`test` of one case", "test -f cases.yaml", "1 case passed");
        terminal.time("history", "rollback");
        terminal.time("`history` of the first `apply`", "history " + change, "local/user0");
        return change;
    }

    private void timeSmallCommands() {
        terminal.time("help", "rollback");
        terminal.time("completion", "complete");
        terminal.time("schema", "apiVersion");
        terminal.time("whoami", "local/admin");
        terminal.time("console", "/sign-in/link");
        terminal.time("migrate", "up to date");
        terminal.time("`connect`", "connect cursor --server server0", "/mcp/server0");
        terminal.time("`token`", "token --subject user1 --agent agent0 --server server0", "eyJ");
        String token = terminal.printed().strip();
        terminal.time("`token check`", "token check " + token, "The token is valid");
        screens.timeForm("the check of a token", 7, "/token-check", "token=" + token, "takes this token");
        String lastTool = "\"tool" + (policy.listedTools() - 1) + "\"";
        Timing.Step list = _ -> Sheet.expect(lastTool, requests.mcp("server0", token, "tools/list", "{}"));
        sheet.time("The first list of a tenth of the tools", 1, list);
        sheet.time("That list, repeated", 51, list);
    }

    private void timePages(String firstChange) {
        screens.time("/sign-in", "Sign in with corp");
        screens.time("/assets/htmx.js", "htmx");
        screens.time("/overview/health", "healthy");
        screens.time("/servers", "server0");
        screens.time("/servers/server0", "tool0");
        screens.time("/agents", "agent0");
        screens.time("/agents/agent0", "agent0");
        screens.time("/agents/agent0/delegations", "local/user1");
        screens.time("/agents/agent0/grants", "tool0");
        screens.time("/agents/agent0/grant", "server0");
        screens.time("/agents/agent0/grant?server=server0&tool=tool0", "repo0");
        screens.time("/agents/agent0/try", "server0");
        screens.time("/agents/agent0/token", "server0");
        screens.time("/connections", "corp");
        screens.time("/connections/corp", "127.0.0.1");
        screens.time("/new-connection", "issuer");
        screens.time("/secrets", "name=\"value\"");
        screens.time("/history", "rollback");
        screens.time("/history/" + firstChange, "agent0");
        screens.timeForm("a trial call", 7, "/agents/agent1/try", TRIAL, "The tool would run");
        screens.timeForm(
                "the plan of a delegation",
                7,
                "/agents/agent1/delegations",
                "field=subject&name=local/new",
                "local/new");
        screens.timeForm("the plan of a rollback", 3, "/history/" + firstChange + "/rollback", "", "local/locked");
    }

    /// A trail of a few calls: `--records` has a long one.
    private void timeTrail() throws Exception {
        String token = instance.cli("token", "--subject", "user20", "--agent", "agent1", "--server", "server2")
                .ok();
        String ungranted = "{\"name\":\"tool20\",\"arguments\":{\"repo\":\"repo1\",\"size\":1}}";
        String code = find("XK[-\\w]+", requests.mcp("server2", token, "tools/call", ungranted));
        instance.cli("agent", "mode", "agent1", "report-only").ok();
        Sheet.expect("Done", requests.mcp("server2", token, "tools/call", ungranted));
        var trail = new TrailSteps(instance, terminal, screens);
        trail.timeSearches(code, "agent1");
        screens.time("/overview/blocks", 7, String::isBlank);
        trail.timeReadings("agent1", "xokepoint.yaml");
    }

    private static String find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(pattern + " is not in: " + text))
                .group();
    }
}
