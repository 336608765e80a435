package dev.xokepoint.e2e.scale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.Authority;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.e2e.rig.AdminApi;
import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.e2e.scale.Fleet.Member;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import dev.xokepoint.records.Decisions;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/// Two of each service.
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs more loopback addresses than 127.0.0.1")
class ScaleIT {
    private static final String ANY = "{\"type\":\"object\"}";
    private final ConditionFactory patiently =
            await().atMost(Duration.ofMinutes(1)).ignoreException(IOException.class);

    private final CompletableFuture<CountingServer.Run> streaming = new CompletableFuture<>();
    private final Semaphore held = new Semaphore(0);
    private final CountDownLatch released = new CountDownLatch(1);
    private final AtomicInteger results = new AtomicInteger();

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final CountingServer server = new CountingServer(
            new Tool("quick", ANY, run -> run.text("done")),
            new Tool("fresh", ANY, run -> run.text("done")),
            new Tool("held", ANY, run -> run.text("done")),
            new Tool("stream", ANY, streaming::complete));

    @AutoClose
    private final Fleet fleet = new Fleet();

    private final String token = site.sign(site.claims(Rig.mcpUrl("git"), "ann", "the-bot"));

    ScaleIT() throws Exception {}

    /// One story, because it takes sixteen starts.
    @Test
    void carriesCallsThroughRenewalsRestartsAndACrash() throws Throwable {
        try {
            List<Member> one = fleet.addFour();
            List<Member> other = fleet.addFour();
            Fleet.awaitReady(one);
            Fleet.awaitReady(other);
            certificatesAreRenewedWithoutARestart();
            aServicesCredentialNeedsACertificate();
            configure();
            aChangeAtOneCatalogHoldsAtEveryInstance();
            aRollingRestartFailsNothing(one, other);
            aKilledPdpFailsOnlyTheCallsThatItHeld();
            everyRunHasItsRecord();
        } catch (Throwable failure) {
            System.err.println(fleet.logs());
            throw failure;
        }
    }

    /// The instances that join later show that each also trusts the new authority, and shows the new certificate.
    private void certificatesAreRenewedWithoutARestart() throws IOException {
        fleet.use(fleet.second);
        for (Role role : Role.values()) {
            for (Member member : fleet.members(role)) {
                patiently
                        .ignoreExceptions()
                        .until(() -> fleet.get(member.operations(), "/health").statusCode() == 200);
            }
        }
    }

    private void aServicesCredentialNeedsACertificate() throws IOException {
        assertThat(askPdp(TlsChannelCredentials.newBuilder())).isEqualTo(Status.Code.UNAUTHENTICATED);
        patiently.until(() -> askPdp(showing(fleet.second)) == Status.Code.OK);
        assertThat(askPdp(showing(fleet.first))).isEqualTo(Status.Code.UNAVAILABLE);
    }

    /// As a service does, whichever authorities the server names.
    private static TlsChannelCredentials.Builder showing(Authority authority) {
        var settings = new Settings(Map.of(
                "XOKEPOINT_TLS_CERT_FILE", authority.certificate().toString(),
                "XOKEPOINT_TLS_KEY_FILE", authority.key().toString(),
                "XOKEPOINT_TLS_CA_FILE", authority.pem().toString()));
        return TlsChannelCredentials.newBuilder()
                .keyManager(settings.tls().orElseThrow().identity());
    }

    private Status.Code askPdp(TlsChannelCredentials.Builder tls) throws IOException {
        var headers = new Metadata();
        headers.put(
                Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER),
                "Bearer " + fleet.ground.environment(Role.PEP, Map.of()).get("XOKEPOINT_CREDENTIAL"));
        var channel = io.grpc.Grpc.newChannelBuilderForAddress(
                        fleet.members(Role.PDP).getFirst().address(),
                        fleet.port(Role.PDP),
                        tls.trustManager(fleet.second.pem().toFile()).build())
                .overrideAuthority("pdp.test")
                .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .build();
        try {
            var _ = PdpServiceGrpc.newBlockingStub(channel).decide(DecideRequest.getDefaultInstance());
            return Status.Code.OK;
        } catch (StatusRuntimeException e) {
            return e.getStatus().getCode();
        } finally {
            channel.shutdownNow();
        }
    }

    private void configure() {
        site.serve("/gate", exchange -> {
            held.release();
            var _ = Uninterruptibles.awaitUninterruptibly(released, Duration.ofMinutes(1));
            Site.answer(exchange, 200, "{\"open\":true}");
        });
        AdminApi admin = admin(fleet.members(Role.CATALOG).getFirst());
        admin.apply("""
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}]
                facts: [{name: gate, url: "%1$s/gate", timeout: 5s}]
                servers: [{name: git, url: "%2$s", limits: {idle: 5m}}]
                agents:
                  - name: bot
                    clients: {corp: the-bot}
                    delegations: [{subject: corp/ann}]
                    grants:
                      - {server: git, tools: [quick, stream]}
                      - {server: git, tools: [held], conditions: [{name: c, require: facts.gate.open}]}
                """.formatted(site.url(), server.url()));
        admin(fleet.members(Role.CATALOG).getLast()).post("servers/git/review", Map.of("approveAll", true));
    }

    /// A follower that had not heard of the change would block, where these calls must be allowed or denied.
    private void aChangeAtOneCatalogHoldsAtEveryInstance() {
        var grant = Map.of("agent", "bot", "server", "git", "tool", "fresh");
        for (int round = 0; round < 12; round++) {
            boolean granted = round % 2 == 0;
            admin(fleet.members(Role.CATALOG).get(round / 2 % 2)).post(granted ? "grants" : "grants/revoke", grant);
            var replies = fleet.members(Role.PEP).stream()
                    .flatMap(pep -> Stream.of(call(pep, "fresh"), call(pep, "fresh")))
                    .toList();
            assertThat(replies)
                    .allSatisfy(reply -> assertThat(reply.join().errorCode()).isEqualTo(granted ? 0 : -31403));
        }
    }

    private void aRollingRestartFailsNothing(List<Member> one, List<Member> other) throws Exception {
        var subjects = new AtomicInteger();
        var calls = new Traffic(fleet, Role.PEP, 4, Duration.ofMillis(40), pep -> {
            Caller.Reply reply = call(pep, "quick").join();
            assertThat(reply.body()).contains("done");
        });
        var changes = new Traffic(
                fleet,
                Role.CATALOG,
                1,
                Duration.ofMillis(400),
                catalog -> admin(catalog)
                        .post(
                                "delegations",
                                Map.of("agent", "bot", "subject", "corp/user" + subjects.incrementAndGet())));
        try (calls;
                changes) {
            Member streamsPep = one.getFirst();
            var stream = caller(streamsPep).post("""
                            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"stream","_meta":{"progressToken":1}}}""", "MCP-Protocol-Version", "2025-11-25");
            CountingServer.Run run = streaming.get(1, TimeUnit.MINUTES);
            beginStream(run);

            replace(one, calls, changes);
            fleet.awaitGone(one.subList(1, 4));
            patiently.until(() -> refusesConnections(streamsPep));
            assertThat(fleet.get(streamsPep.operations(), "/health").body()).contains("it is stopping");
            event(
                    run,
                    "\"id\":%s,\"result\":{\"content\":[{\"type\":\"text\",\"text\":\"done\"}]}"
                            .formatted(run.message().get("id")));
            var _ = run.connection().writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT);
            assertThat(stream.join().body()).contains("notifications/progress", "done");
            results.incrementAndGet();
            fleet.awaitGone(one);

            replace(other, calls, changes);
            fleet.awaitGone(other);
            int before = calls.passed.get();
            patiently.until(() -> calls.passed.get() > before + 20 || !calls.failures.isEmpty());
        }
        assertThat(calls.failures).isEmpty();
        assertThat(changes.failures).isEmpty();
        assertThat(changes.passed).hasValueGreaterThan(4);
    }

    /// Adds four, waits until calls reach them, and sends the old ones SIGTERM.
    private void replace(List<Member> old, Traffic calls, Traffic changes) throws Exception {
        List<Member> added = fleet.addFour();
        Fleet.awaitReady(added);
        for (Member member : added) {
            patiently.until(() -> switch (member.role()) {
                case PEP -> calls.reaches(member);
                case CATALOG -> changes.reaches(member);
                case PDP -> fleet.get(member.operations(), "/metrics").body().contains("/DecideBatch");
                case AUDIT -> fleet.get(member.operations(), "/metrics").body().contains("/Commit\"");
            });
        }
        old.forEach(member -> member.process().destroy());
    }

    private static void beginStream(CountingServer.Run run) {
        var head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
        head.headers().set("Content-Type", "text/event-stream").set("Transfer-Encoding", "chunked");
        var _ = run.connection().write(head);
        event(
                run,
                "\"method\":\"notifications/progress\",\"params\":{\"progressToken\":%s,\"progress\":1}"
                        .formatted(run.message().at("/params/_meta/progressToken")));
    }

    private static void event(CountingServer.Run run, String members) {
        var _ = run.connection()
                .writeAndFlush(new DefaultHttpContent(
                        Unpooled.copiedBuffer("data: {\"jsonrpc\":\"2.0\"," + members + "}\n\n", UTF_8)));
    }

    private static boolean refusesConnections(Member pep) {
        try (var _ = new Socket(pep.url().getHost(), pep.url().getPort())) {
            return false;
        } catch (IOException refused) {
            return true;
        }
    }

    private void aKilledPdpFailsOnlyTheCallsThatItHeld() throws Exception {
        Member pep = fleet.members(Role.PEP).getLast();
        List<CompletableFuture<Caller.Reply>> waiting = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            waiting.add(call(pep, "held"));
            assertThat(held.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
        }
        fleet.members(Role.PDP).getFirst().process().destroyForcibly();
        CompletableFuture.anyOf(waiting.toArray(CompletableFuture[]::new)).join();
        released.countDown();
        // They took turns, so each PDP held three.
        assertThat(waiting)
                .extracting(reply -> reply.join().status())
                .containsExactlyInAnyOrder(200, 200, 200, 503, 503, 503);
        for (int i = 0; i < 10; i++) {
            fleet.members(Role.PEP)
                    .forEach(each ->
                            assertThat(call(each, "quick").join().body()).contains("done"));
        }
    }

    private void everyRunHasItsRecord() throws Exception {
        assertThat(server.runs()).isEqualTo(results.get());
        assertThat(Trail.decisions(fleet.ground.folder()).values())
                .filteredOn(decision -> Decisions.runs(decision.getVerdict()))
                .hasSize(results.get());
        Member catalog = fleet.members(Role.CATALOG).getFirst();
        assertThat(admin(catalog).post("verify", Map.of()).get("intact").asBoolean())
                .isTrue();
        assertThat(fleet.get(catalog.url(), "/api/v1/records?tool=stream").body())
                .contains("succeeded");
        assertThat(fleet.logs()).doesNotContain("Not recorded", "\"ERROR\"");
    }

    private AdminApi admin(Member catalog) {
        return new AdminApi(catalog.url(), fleet.ground.adminToken(), fleet.http);
    }

    private Caller caller(Member pep) {
        return new Caller(pep.url().resolve("/mcp/git"), token, fleet.http);
    }

    private CompletableFuture<Caller.Reply> call(Member pep, String tool) {
        return caller(pep).callAsync(tool, "{}").thenApply(reply -> {
            if (reply.errorCode() == 0) {
                results.incrementAndGet();
            }
            return reply;
        });
    }
}
