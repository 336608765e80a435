package dev.xokepoint.e2e.fence;

import static dev.xokepoint.e2e.rig.PdpUnderTest.SERVER;

import com.nimbusds.jose.JOSEException;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.rig.PdpUnderTest;
import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A [Rig] with an issuer, the fact `repo`, and a server whose tools `push` and `pull` each map a `repo`.
final class Company implements AutoCloseable {
    private static final String SCHEMA = """
            {"type":"object","required":["repo","size"],"properties":{"repo":{"type":"string"},"size":{"type":"integer"}}}""";

    final Rig rig = new Rig();
    final Site site = new Site();

    private final CountingServer server = new CountingServer(
            new CountingServer.Tool("push", SCHEMA, _ -> {}), new CountingServer.Tool("pull", SCHEMA, _ -> {}));
    private final Map<String, String> tokens = new ConcurrentHashMap<>();

    Company() throws Exception {
        apply("[]", "[]");
        rig.admin().post("servers/" + SERVER + "/review", Map.of("approveAll", true));
    }

    /// Gives the agent `bot` exactly these, and the agent `other` nothing.
    void apply(String delegations, String grants) {
        rig.admin().apply("""
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}]
                facts: [{name: repo, url: "%1$s/repos/{name}", params: {name: args.repo}, timeout: 5s}]
                servers:
                  - name: git
                    url: %2$s
                    tools:
                      push: {resources: [{type: repo, id: args.repo}]}
                      pull: {resources: [{type: repo, id: args.repo}]}
                agents:
                  - {name: other}
                  - {name: bot, clients: {corp: bot}, delegations: %3$s, grants: %4$s}
                """.formatted(site.url(), server.url(), delegations, grants));
    }

    /// The delegations of `prefix0`, `prefix1` and so on, without brackets.
    static String delegations(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{subject: corp/" + prefix + i + "}")
                .collect(Collectors.joining(", "));
    }

    /// For the agent `bot`.
    String token(String subject) {
        return tokens.computeIfAbsent(subject, _ -> {
            try {
                return site.caller(Rig.mcpUrl(SERVER), subject, "bot", Map.of()).token();
            } catch (JOSEException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    PdpUnderTest pdp(Map<String, String> settings) throws IOException {
        return new PdpUnderTest(rig, settings, InstantSource.system());
    }

    CompletableFuture<DecideResponse> ask(PdpUnderTest pdp, String subject, String tool, String repo, int size) {
        return pdp.decide(token(subject), tool, Map.of("repo", repo, "size", size));
    }

    /// Waits for the answers, and returns what their records say.
    List<String> outcomes(List<CompletableFuture<DecideResponse>> answers) {
        return rig.records(answers.stream().map(CompletableFuture::join).toList()).stream()
                .map(PdpUnderTest::outcome)
                .toList();
    }

    @Override
    public void close() throws IOException {
        rig.close();
        site.close();
        server.close();
    }
}
