package dev.xokepoint.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.rig.AdminApi;
import dev.xokepoint.json.Json;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// The console's pages of agents, and the simulation behind "Try a call".
@ExtendWith(LogsOnFailure.class)
class AgentsIT {
    private static final String SCHEMA = """
            {"type":"object","required":["repo"],"properties":{
             "repo":{"type":"string","description":"As owner/name. <img src=x onerror=alert(1)>\\u200b"},
             "title":{"type":"string"}}}""".replace("\n", "");

    @AutoClose
    private static final CountingServer server =
            new CountingServer(Stream.of("create_issue", "list_issues", "delete_repo")
                    .map(name -> new CountingServer.Tool(name, SCHEMA, run -> run.text("ran")))
                    .toArray(CountingServer.Tool[]::new));

    @AutoClose
    private static final Instance instance = Instance.builder().start();

    private static final AdminApi api =
            new AdminApi(URI.create(instance.runtime().adminUrl()), instance.adminToken());

    @AutoClose
    private static Site site;

    @BeforeAll
    static void start() throws Exception {
        site = new Site();
        site.serve(
                "/repos/",
                asked -> Site.answer(
                        asked,
                        200,
                        "{\"archived\":" + asked.getRequestURI().getPath().endsWith("old") + "}"));
        site.serve("/repos/down", asked -> Site.answer(asked, 500, ""));
        api.apply("""
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%2$s", jwksUri: "%2$s/keys"}]
                facts: [{name: repo, url: "%2$s/repos/{name}", params: {name: args.repo}}]
                servers:
                  - name: github
                    url: %1$s
                    tools:
                      create_issue: {resources: [{type: repo, id: args.repo}]}
                      list_issues: {resources: [{type: repo, id: args.repo}]}
                agents:
                  - name: triage
                    clients: {corp: triage-bot}
                    delegations: [{subject: corp/ann}, {group: corp/engineering}, %3$s]
                    grants:
                      - server: github
                        tools: [create_issue]
                        resources: {repo: [web, old, down]}
                        conditions: [{name: not-archived, require: "!facts.repo.archived"}]
                  - {name: scout, mode: report-only, delegations: [{subject: local/alice}]}
                """.formatted(
                        server.url(),
                        site.url(),
                        IntStream.range(10, 65)
                                .mapToObj("{subject: corp/user%d}"::formatted)
                                .collect(Collectors.joining(", "))));
        api.post("servers/github/review", Map.of("approveAll", true));
    }

    @Test
    void anAdministratorTakesAgentsFromNothingToEnforcing() {
        long before = server.runs();
        Chromium.run("agents", new Admin(instance).run("console"), Map.of("ADMIN_TOKEN", instance.adminToken()));
        // The script makes four real calls, of which the last is denied. Its trials and replays run nothing.
        assertThat(server.runs() - before).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ann,            , create_issue, web,  ALLOW
            bob, engineering, create_issue, web,  ALLOW
            bob,            , create_issue, web,  DENY
            ann,            , create_issue, api,  DENY
            ann,            , create_issue, old,  DENY
            ann,            , delete_repo,  web,  DENY
            ann,            , create_issue, down, BLOCK
            """)
    void aSimulationSaysWhatTheRealCallGetsAndLeavesNoTrace(
            String subject, @Nullable String group, String tool, String repo, String verdict) throws Exception {
        List<String> groups = Stream.ofNullable(group).toList();
        long runs = server.runs();
        int records = calls().size();

        JsonNode simulated = api.post(
                "simulate",
                Map.of(
                        "subject",
                        "corp/" + subject,
                        "groups",
                        groups.stream().map("corp/"::concat).toList(),
                        "agent",
                        "triage",
                        "server",
                        "github",
                        "tool",
                        tool,
                        "arguments",
                        Map.of("repo", repo)));
        assertThat(server.runs()).isEqualTo(runs);
        site.caller(instance.mcpUrl("github"), subject, "triage-bot", Map.of("groups", groups))
                .call(tool, "{\"repo\":\"" + repo + "\"}");

        JsonNode calls = calls();
        assertThat(calls).hasSize(records + 1);
        assertThat(simulated.get("verdict").asString()).isEqualTo(verdict);
        for (String field : List.of("verdict", "reason", "detail", "resources")) {
            assertThat(simulated.path(field)).isEqualTo(calls.get(0).path(field));
        }
        assertThat(simulated.findValuesAsString("result"))
                .isEqualTo(calls.get(0).findValuesAsString("result"));
    }

    @Test
    void aSimulationRefusesATokenThatCouldNotExist() {
        assertThatThrownBy(() -> api.post(
                        "simulate", Map.of("subject", "crop/ann", "agent", "triage", "server", "github", "tool", "t")))
                .hasMessageContaining("There is no connection");
        assertThatThrownBy(() -> api.post(
                        "simulate",
                        Map.of(
                                "subject",
                                "corp/ann",
                                "groups",
                                List.of("staff"),
                                "agent",
                                "triage",
                                "server",
                                "github",
                                "tool",
                                "t")))
                .hasMessageContaining("A token of corp cannot name the group");
    }

    private static JsonNode calls() throws Exception {
        var request = HttpRequest.newBuilder(api.url().resolve("/api/v1/records?agent=triage"))
                .header("Authorization", "Bearer " + api.token());
        return Json.TRUSTED
                .mapper()
                .readTree(api.http()
                        .send(request.build(), HttpResponse.BodyHandlers.ofString())
                        .body())
                .get("records");
    }
}
