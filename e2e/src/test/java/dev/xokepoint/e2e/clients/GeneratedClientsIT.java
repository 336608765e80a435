package dev.xokepoint.e2e.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.e2e.records.Siem;
import dev.xokepoint.e2e.rig.Bearer;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Another gateway, from `gateway add` to the records of its calls, with clients that know only `pdp.proto`.
@ExtendWith(LogsOnFailure.class)
class GeneratedClientsIT {
    private static final String SCHEMA = """
            {"type":"object","required":["n"],"properties":{"n":{"type":"integer"}}}""";

    private static final String POLICY = """
            apiVersion: xokepoint/v1
            servers: [{name: git, url: "%1$s"}]
            agents:
              - {name: strict, %2$s}
              - {name: trial, mode: report-only, %2$s}
            """;

    private static final String RIGHTS = """
            delegations: [{subject: local/ann}], \
            grants: [{server: git, tools: [push], conditions: [{name: positive, require: "1 / args.n > 0"}]}]""";

    /// `record` is its verdict, reason and outcome.
    private record Case(String agent, int n, String printed, String record) {}

    private static final List<Case> CASES = List.of(
            new Case("strict", 1, "VERDICT_ALLOW", "ALLOW  succeeded"),
            new Case("trial", -1, "VERDICT_WOULD_DENY", "WOULD_DENY condition_false succeeded"),
            new Case("strict", -1, "200 -31403 Access denied", "DENY condition_false not_run"),
            new Case("strict", 0, "503 -31503", "BLOCK expression_failed not_run"));

    private static CountingServer server;
    private static Siem siem;
    private static Instance instance;
    private static Admin admin;
    private static boolean built;

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(
                new CountingServer.Tool("push", SCHEMA, run -> run.text("ran")),
                new CountingServer.Tool("drop", SCHEMA, run -> run.text("ran")));
        siem = new Siem();
        instance = siem.watch(Instance.builder()).start();
        admin = new Admin(instance);
        admin.apply(POLICY.formatted(server.url(), RIGHTS));
        admin.run("review", "git", "--approve-all");
    }

    @AfterAll
    static void stop() {
        instance.close();
        server.close();
        siem.close();
    }

    private static ProcessBuilder client(String language) {
        ProcessBuilder python = Toolchain.PYTHON.command("target/bin/python", "pdp_client.py");
        python.environment().put("PYTHONPATH", "target/stubs");
        if (!built) {
            Output.of(Toolchain.GO.command("../build-pdp-clients.sh")).ok();
            built = true;
        }
        return language.equals("go") ? Toolchain.GO.command("target/pdp") : python;
    }

    @ParameterizedTest
    @ValueSource(strings = {"go", "python"})
    void aClientGetsEachVerdictAndItsCallsAreOnRecord(String language) {
        String credential = admin.run("gateway", "add", language);
        List<String> expected = new ArrayList<>();

        for (Case each : CASES) {
            ProcessBuilder client = client(language);
            client.command()
                    .addAll(List.of(instance.runtime().pdpAddress(), "git", "push", "{\"n\":" + each.n() + "}"));
            client.environment()
                    .putAll(Map.of(
                            "GATEWAY_CREDENTIAL",
                            credential,
                            "AGENT_TOKEN",
                            admin.caller("ann", each.agent(), "git").token()));
            String printed = Output.of(client).ok();

            assertThat(printed).startsWith("tools: push\n").contains(each.printed());
            String code = printed.substring(printed.indexOf("XK-"))
                    .lines()
                    .findFirst()
                    .orElseThrow();
            expected.add(code + " " + each.record());
            assertThat(admin.run("explain", code)).containsPattern("Gateway +" + language);
        }

        await().untilAsserted(() -> assertThat(recordsOf(language)).containsExactlyInAnyOrderElementsOf(expected));
        await().untilAsserted(() -> assertThat(siem.logs.values())
                .filteredOn(log -> language.equals(Siem.texts(log).get("xokepoint.gateway")))
                .as("four decisions and two outcomes")
                .hasSize(6));
    }

    private static Stream<String> recordsOf(String gateway) {
        return admin.run("audit", "search", "--subject", "local/ann", "--json")
                .lines()
                .map(Json.TRUSTED.mapper()::readTree)
                .filter(record -> record.path("gateway").asString("").equals(gateway))
                .map(record -> String.join(
                        " ",
                        Stream.of("referenceCode", "verdict", "reason", "outcome")
                                .map(field -> record.path(field).asString(""))
                                .toList()));
    }

    @Test
    void aCredentialIsShownOnceAndNothingBringsItBack() throws Exception {
        String credential = admin.run("gateway", "add", "old");
        var list = ListToolsRequest.newBuilder()
                .setToken(admin.caller("ann", "strict", "git").token())
                .setServer("git")
                .build();
        String added = instance.cli("history", "--limit", "1", "--json")
                .json()
                .get("change")
                .asString();
        assertThat(credential).matches("xkg_[0-9a-f]{64}");
        assertThat(instance.cli("gateway", "add", "old").stderr()).contains("There is a gateway old already");
        assertThat(instance.cli("gateway", "add", "").exitCode()).isNotZero();

        try (var gateway = Bearer.to(instance.runtime().pdpAddress(), credential)) {
            admin.apply(POLICY.formatted(server.url(), RIGHTS + ", listUngranted: true"));
            assertThat(gateway.pdp().listTools(list).getDefinitionsJsonCount()).isOne();
            assertThat(admin.run("gateway", "list").lines().map(String::strip)).contains("old");

            admin.run("gateway", "remove", "old");
            admin.run("rollback", added, "--yes");

            assertThatThrownBy(() -> gateway.pdp().listTools(list)).hasMessageStartingWith("UNAUTHENTICATED");
        }
        assertThat(admin.run("gateway", "list").lines().map(String::strip)).doesNotContain("old");
        assertThat(instance.cli("gateway", "remove", "old").stderr()).contains("There is no gateway");
        for (String shown : List.of(admin.run("history", "--json"), admin.run("audit", "search", "--json"))) {
            assertThat(shown)
                    .contains("gateway add", "gateway remove")
                    .doesNotContain(credential, Credentials.digest(credential));
        }
    }
}
