package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.ConsoleSession;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Times what an administrator does to a large policy, and a long list.
final class Administration {
    private static final List<String> PAGES = List.of(
            "/",
            "/overview/health",
            "/servers",
            "/servers/server0",
            "/agents",
            "/agents/agent0",
            "/agents/agent0/delegations",
            "/agents/agent0/grants",
            "/agents/agent0/grant",
            "/agents/agent0/try",
            "/agents/agent0/token",
            "/connections",
            "/secrets",
            "/history",
            "/history/3",
            "/history/4");

    private final Instance instance;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, Double> millis = new LinkedHashMap<>();

    private Administration(Instance instance) {
        this.instance = instance;
    }

    static void report(Instance.Builder settings) throws Exception {
        Map<String, Double> tenth = measure(settings, new LargePolicy(10));
        Map<String, Double> whole = measure(settings, new LargePolicy(1));
        System.out.println("| Step | A tenth, ms | Whole, ms |\n|---|---|---|");
        whole.forEach((step, took) -> System.out.printf("| %s | %.0f | %.0f |%n", step, tenth.get(step), took));
    }

    private static Map<String, Double> measure(Instance.Builder settings, LargePolicy policy) throws Exception {
        try (CountingServer first = LargePolicy.server(policy.listedTools());
                CountingServer others = LargePolicy.server(policy.toolsOfOthers());
                Instance instance = settings.start()) {
            return new Administration(instance).run(policy, policy.yaml(first, others));
        }
    }

    private Map<String, Double> run(LargePolicy policy, String yaml) throws Exception {
        Path file = Files.writeString(instance.data().resolveSibling("policy.yaml"), yaml);
        time("The first `apply`", 1, _ -> command("apply", "-f", file.toString(), "--yes"));
        time(
                "Approving a server's tools, at the API",
                policy.servers(),
                i -> api("servers/server" + i + "/review", "{\"approveAll\":true}"));
        Files.writeString(file, yaml.replaceFirst("local/user0\n", "local/newcomer\n"));
        time("`apply` of one changed line", 1, _ -> command("apply", "-f", file.toString(), "--yes"));
        time(
                "One more delegation, at the API",
                11,
                i -> api("delegations", "{\"agent\":\"agent1\",\"subject\":\"api" + i + "\"}"));
        time("One more grant, at the API", 11, i -> api("grants", """
                {"agent":"agent0","server":"server2","tool":"tool%d","resources":{"repo":"any"}}""".formatted(i)));
        time("`delegate`", 5, i -> command("delegate", "--agent", "agent1", "--subject", "cli" + i));
        String token = instance.cli("token", "--subject", "user1", "--agent", "agent0", "--server", "server0")
                .ok();
        time("The first list of a tenth of the tools", 1, _ -> list(token));
        time("That list, repeated", 51, _ -> list(token));
        int listed =
                Json.TRUSTED.mapper().readTree(list(token)).at("/result/tools").size();
        if (listed != policy.listedTools()) {
            throw new IllegalStateException("The list has " + listed + " tools");
        }
        var console = ConsoleSession.by(instance.cli("console").ok());
        for (String page : PAGES) {
            time("Console: `" + page + "`", 7, _ -> console.page(page));
        }
        time("Console: the plan of a delegation", 7, _ -> {
            if (console.post("/agents/agent1/delegations", "field=subject&name=local/new")
                            .statusCode()
                    != 200) {
                throw new IllegalStateException("The delegation was refused");
            }
        });
        return millis;
    }

    /// Keeps the median.
    private void time(String name, int repeats, Timing.Step step) throws Exception {
        millis.put(name, Timing.of(repeats, step).median());
    }

    /// As a process, so that its start counts.
    private void command(String... arguments) {
        var all = new ArrayList<>(List.of("--data", instance.data().toString()));
        all.addAll(List.of(arguments));
        Output.of(Launcher.command(all)).ok();
    }

    private void api(String route, String body) throws Exception {
        post(URI.create(instance.runtime().adminUrl()).resolve("/api/v1/" + route), instance.adminToken(), body);
    }

    private String list(String token) throws Exception {
        return post(instance.mcpUrl("server0"), token, "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}");
    }

    private String post(URI url, String token, String body) throws Exception {
        var response = http.send(
                HttpRequest.newBuilder(url)
                        .header("Authorization", "Bearer " + token)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IllegalStateException(url + " answered " + response.body());
        }
        return response.body();
    }
}
