package dev.xokepoint.e2e.bench;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Instance;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/// The benchmark's server and policy: a schema, a mapping, a condition and 100 delegating subjects.
final class Scenario {
    static final String SERVER = "tracker";

    private static final int SUBJECTS = 100;
    private static final int REPOS = 20;
    private static final String SCHEMA = """
            {"type":"object","required":["owner","repo","title","priority"],"additionalProperties":false,"properties":{
             "owner":{"type":"string"},"repo":{"type":"string"},"title":{"type":"string","minLength":1},
             "priority":{"type":"integer","minimum":0},"labels":{"type":"array","items":{"type":"string"}}}}""";
    private static final List<String> WORDS = List.of(
            "login", "fails", "when", "the", "café", "export", "is", "slow", "after", "upgrade", "on", "mobile");

    private Scenario() {}

    static CountingServer server() {
        ByteBuf large = Unpooled.directBuffer().writeBytes(CountingServer.textResult(text(new Random(1), 1 << 20)));
        return new CountingServer(
                new Tool("create_issue", SCHEMA, run -> run.text("Created")),
                new Tool("read_json", SCHEMA, run -> run.result(large.retainedDuplicate())),
                new Tool("read_sse", SCHEMA, run -> run.resultAsEvent(large.retainedDuplicate())));
    }

    /// Returns a token for each subject.
    static List<String> install(Instance instance, CountingServer server) throws IOException {
        apply(instance, server, false);
        instance.cli("review", SERVER, "--approve-all").ok();
        return IntStream.range(0, SUBJECTS)
                .mapToObj(i -> instance.cli("token", "--subject", "user" + i, "--agent", "triage", "--server", SERVER)
                        .ok())
                .toList();
    }

    static void apply(Instance instance, CountingServer server, boolean gatewayJwt) throws IOException {
        Path file = Files.writeString(instance.data().resolveSibling("policy.yaml"), """
                apiVersion: xokepoint/v1
                servers:
                  - name: %1$s
                    url: %2$s
                    %6$s
                    tools:
                      create_issue: %3$s
                      read_json: %3$s
                      read_sse: %3$s
                agents:
                  - name: triage
                    delegations: [%4$s]
                    grants:
                      - server: %1$s
                        tools: [create_issue, read_json, read_sse]
                        resources: {repo: [%5$s]}
                        conditions: [{name: routine, require: "args.priority <= 3 && !args.title.startsWith('URGENT')"}]
                """.formatted(
                SERVER,
                server.url(),
                "{resources: [{type: repo, id: 'args.owner + \"/\" + args.repo'}]}",
                IntStream.range(0, SUBJECTS)
                        .mapToObj("{subject: local/user%d}"::formatted)
                        .collect(joining(", ")),
                IntStream.range(0, REPOS).mapToObj("acme/repo%d"::formatted).collect(joining(", ")),
                gatewayJwt ? "auth: {gatewayJwt: {}}" : ""));
        instance.cli("apply", "-f", file.toString(), "--yes").ok();
    }

    /// The condition holds for a priority of up to 3.
    static String arguments(Random random, int titleLength, int priority) {
        return "{\"owner\":\"acme\",\"repo\":\"repo%d\",\"title\":\"%s\",\"priority\":%d,\"labels\":[\"%s\",\"%s\"]}"
                .formatted(
                        random.nextInt(REPOS), text(random, titleLength), priority, text(random, 1), text(random, 1));
    }

    private static String text(Random random, int length) {
        var text = new StringBuilder();
        while (text.length() < length) {
            text.append(WORDS.get(random.nextInt(WORDS.size()))).append(' ');
        }
        return text.toString().strip();
    }
}
