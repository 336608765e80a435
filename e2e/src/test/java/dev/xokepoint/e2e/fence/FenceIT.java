package dev.xokepoint.e2e.fence;

import static dev.xokepoint.proto.pdp.v1.Verdict.VERDICT_ALLOW;
import static dev.xokepoint.proto.pdp.v1.Verdict.VERDICT_BLOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.cli.stores.OpenFga;
import dev.xokepoint.e2e.Effort;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.e2e.rig.Bearer;
import dev.xokepoint.e2e.rig.PdpUnderTest;
import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.catalog.v1.IssuerServiceGrpc;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/// A change holds from the next call, and no call is decided on half a change, whatever fails meanwhile.
class FenceIT {
    private static final String OPEN = "{\"archived\":false}";
    private static final String PUSH_IF_OPEN = """
            {server: git, tools: [push], resources: {repo: any}, conditions: [{name: open, require: "!facts.repo.archived"}]}""";
    private static final String PULL_WEB = "{server: git, tools: [pull], resources: {repo: [web]}}";

    private static Company company;
    private static Rig rig;

    @BeforeAll
    static void start() throws Exception {
        company = new Company();
        rig = company.rig;
    }

    @AfterAll
    static void stop() throws Exception {
        company.close();
    }

    @Test
    void noRevocationGivesAStaleAllow() throws Exception {
        int times = Effort.of(200, 1000);
        try (var revocations = new Revocations(company)) {
            assertThat(revocations.staleAllowsIn(times)).isZero();
            assertThat(revocations.proxy.pushesWithheld()).isGreaterThanOrEqualTo(2 * times);

            // This one needs a snapshot, which never comes.
            rig.admin().post("grants/revoke", Map.of("agent", "bot", "server", "git", "tool", "push"));
            assertThat(Revocations.verdicts(revocations.ask("stays0"))).containsOnly(VERDICT_BLOCK);
        }
    }

    @Test
    void aStalePdpGivesARemovedGatewayNothing() throws Exception {
        company.apply("[{subject: corp/ann}]", "[" + PULL_WEB + "]");
        String credential = rig.admin()
                .post("gateways", Map.of("name", "edge"))
                .get("credential")
                .asString();
        var list = ListToolsRequest.newBuilder()
                .setToken(company.token("ann"))
                .setServer("git")
                .build();
        var call = DecideRequest.newBuilder()
                .setToken(company.token("ann"))
                .setServer("git")
                .setTool("pull")
                .setArgumentsJson(ByteString.copyFromUtf8("{\"repo\":\"web\",\"size\":1}"))
                .build();
        try (var proxy = new PdpProxy(rig);
                var pdp = company.pdp(proxy.settings());
                var gateway = Bearer.to(pdp.address(), credential)) {
            assertThat(gateway.pdp().decide(call).getVerdict()).isEqualTo(VERDICT_ALLOW);
            proxy.cutPushes();
            rig.admin().post("gateways/remove", Map.of("name", "edge"));

            // In process, both are past the door when they return. Then the PDP catches up, and judges them again.
            var stub = PdpServiceGrpc.newFutureStub(gateway.channel());
            var decided = stub.decide(call);
            var listed = stub.listTools(list);
            proxy.resumePushes();

            assertThat(rig.records(List.of(decided.get())).getFirst())
                    .extracting("verdict", "detail")
                    .containsExactly(VERDICT_BLOCK, "Gateway edge was removed");
            assertThat(listed.get().getRefusal().getHttpStatus()).isEqualTo(503);
        }
    }

    @Test
    void underServeOnlyAPepCanAskTheIssuerAndNobodyCanMint() throws Exception {
        assertThat(askIssuer(Role.PEP)).isEqualTo("200");
        assertThat(askIssuer(Role.PDP)).isEqualTo("PERMISSION_DENIED");
        assertThatThrownBy(() -> rig.admin().post("tokens", Map.of("subject", "ann", "agent", "bot", "server", "git")))
                .hasMessageContaining("Minting tokens is off");
    }

    private static String askIssuer(Role role) throws Exception {
        try (var grpc = new Grpc(rig.settings(role, Map.of()), role)) {
            var request = ServeRequest.newBuilder().setMethod("GET").setPath("/.well-known/jwks.json");
            return Integer.toString(IssuerServiceGrpc.newBlockingStub(grpc.channelTo(Role.CATALOG))
                    .withWaitForReady()
                    .withDeadlineAfter(Duration.ofSeconds(30))
                    .serve(request.build())
                    .getStatus());
        } catch (StatusRuntimeException e) {
            return e.getStatus().getCode().name();
        }
    }

    @Test
    void withoutTheFenceTheyDo() throws Exception {
        try (var revocations = new Revocations(company)) {
            revocations.proxy.freezeFence();

            assertThat(revocations.staleAllowsIn(10)).isGreaterThanOrEqualTo(10);
        }
    }

    @Test
    void aCatalogKilledAtEachStepLeavesTheOldPolicyOrTheNew() throws Exception {
        try (var pdp = company.pdp(Map.of())) {
            var change = new BrokenChange(company, pdp);

            assertThat(change.killAtEachStep()).as("Writes").isGreaterThanOrEqualTo(3);

            change.assertFinished();
            change.assertNoMixedVerdict();
        }
    }

    @Test
    void fiveUnrelatedChangesASecondFailNoCall() throws Exception {
        company.site.serve("/repos/sluggish", exchange -> {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(300));
            Site.answer(exchange, 200, OPEN);
        });
        company.apply("[{subject: corp/ann}]", "[" + PUSH_IF_OPEN + ", " + PULL_WEB + "]");
        List<CompletableFuture<DecideResponse>> slow = new ArrayList<>();
        List<CompletableFuture<DecideResponse>> allowed = new ArrayList<>();
        List<CompletableFuture<DecideResponse>> denied = new ArrayList<>();
        List<CompletableFuture<List<String>>> lists = new ArrayList<>();

        try (var pdp = company.pdp(Map.of())) {
            try (var _ = new Load(Duration.ofMillis(20), () -> {
                slow.add(company.ask(pdp, "ann", "push", "sluggish", 1));
                allowed.add(company.ask(pdp, "ann", "pull", "web", 1));
                denied.add(company.ask(pdp, "ann", "pull", "vault", 1));
                lists.add(pdp.list(company.token("ann")));
            })) {
                long start = System.nanoTime();
                for (int i = 0; i < 15; i++) {
                    changeSomethingElse(i);
                    Thread.sleep(Duration.ofMillis(200L * (i + 1)).minusNanos(System.nanoTime() - start));
                }
            }

            assertThat(company.outcomes(slow)).hasSizeGreaterThan(30).containsOnly("allow");
            assertThat(company.outcomes(allowed)).containsOnly("allow");
            assertThat(company.outcomes(denied)).containsOnly("deny resource_not_granted");
            assertThat(lists.stream().map(CompletableFuture::join)).containsOnly(List.of("pull", "push"));
        }
    }

    /// In turn a delegation, which changes only relations, and another agent's grant, which changes the snapshot.
    private static void changeSomethingElse(int turn) {
        var grant = Map.of("agent", "other", "server", "git", "tool", "push");
        switch (turn % 4) {
            case 1 -> grant("other", Map.of());
            case 3 -> rig.admin().post("grants/revoke", grant);
            default -> rig.admin().post("delegations", Map.of("agent", "bot", "subject", "corp/newcomer" + turn));
        }
    }

    private static void grant(String agent, Map<String, String> condition) {
        rig.admin()
                .post(
                        "grants",
                        Map.of(
                                "agent",
                                agent,
                                "server",
                                "git",
                                "tool",
                                "push",
                                "resources",
                                Map.of("repo", "any"),
                                "conditions",
                                condition.isEmpty() ? List.of() : List.of(condition)));
    }

    @Test
    void aChangedGrantDuringASlowFactBlocks() throws Exception {
        Decision decision =
                decideWhile("changed", () -> grant("bot", Map.of("name", "small", "require", "args.size < 9")));

        assertThat(PdpUnderTest.outcome(decision)).isEqualTo("block configuration_changed");
    }

    @Test
    void anUnrelatedChangeDuringASlowFactKeepsTheFact() throws Exception {
        Decision decision = decideWhile("kept", () -> {
            changeSomethingElse(0);
            changeSomethingElse(1);
        });

        assertThat(PdpUnderTest.outcome(decision)).isEqualTo("allow");
    }

    /// Makes the change while the call waits for its fact, which must be fetched only once.
    private static Decision decideWhile(String repo, Runnable change) throws Exception {
        company.apply("[{subject: corp/ann}]", "[" + PUSH_IF_OPEN + "]");
        List<HttpExchange> fetches = new CopyOnWriteArrayList<>();
        company.site.serve("/repos/" + repo, fetches::add);
        try (var pdp = company.pdp(Map.of())) {
            var answer = company.ask(pdp, "ann", "push", repo, 1);
            await().until(() -> !fetches.isEmpty());
            change.run();
            assertThat(answer).isNotDone();
            Site.answer(fetches.getFirst(), 200, OPEN);

            Decision decision = rig.records(List.of(answer.join())).getFirst();
            assertThat(fetches).hasSize(1);
            return decision;
        }
    }

    @Test
    void anEmptiedStoreBlocksAndIsRebuilt() throws Exception {
        company.apply("[" + Company.delegations("user", 150) + "]", "[" + PULL_WEB + "]");
        try (var pdp = company.pdp(Map.of())) {
            var policy = List.of("allow", "allow", "deny resource_not_granted", "deny no_delegation");
            assertThat(probe(pdp)).isEqualTo(policy);

            // Frozen, or it might rebuild the store before the calls arrive.
            var catalog = List.of(rig.process("catalog"));
            Instance.signal("STOP", catalog);
            try (var database = Trail.connect(rig.data(), OpenFga.NAME);
                    var sql = database.createStatement()) {
                assertThat(sql.executeUpdate("delete from tuple")).isGreaterThan(150);

                assertThat(probe(pdp)).containsOnly("block openfga_unavailable");
                assertThat(pdp.list(company.token("user0")).join()).containsExactly("503");
            } finally {
                Instance.signal("CONT", catalog);
            }

            await().atMost(Duration.ofSeconds(30))
                    .until(() ->
                            company.ask(pdp, "user0", "pull", "web", 1).join().getVerdict() == VERDICT_ALLOW);
            assertThat(probe(pdp)).isEqualTo(policy);
        }
    }

    private static List<String> probe(PdpUnderTest pdp) {
        return company.outcomes(List.of(
                company.ask(pdp, "user0", "pull", "web", 1),
                company.ask(pdp, "user149", "pull", "web", 1),
                company.ask(pdp, "user0", "pull", "vault", 1),
                company.ask(pdp, "stranger", "pull", "web", 1)));
    }
}
