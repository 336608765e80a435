package dev.xokepoint.e2e.bench;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/// The benchmark's policy on one instance: a schema, a mapping, a condition and 100 delegating subjects.
final class Scenario {
    static final String SERVER = "tracker";
    static final int SUBJECTS = 100;
    static final String CONDITION = "args.priority <= 3 && !args.title.startsWith('URGENT')";
    static final String SCHEMA = """
            {"type":"object","required":["owner","repo","title","priority"],"additionalProperties":false,"properties":{\
            "owner":{"type":"string"},"repo":{"type":"string"},"title":{"type":"string","minLength":1},\
            "priority":{"type":"integer","minimum":0},"labels":{"type":"array","items":{"type":"string"}}}}""";

    private static final String NOTHING_ELSE = "apiVersion: xokepoint/v1\nservers:\nagents:\n";
    private static final int REPOS = 20;
    private static final List<String> WORDS = List.of(
            "login", "fails", "when", "the", "café", "export", "is", "slow", "after", "upgrade", "on", "mobile");

    private final Instance instance;
    private final Rig rig;
    private Upstream upstream = Upstream.PLAIN;

    Scenario(Instance instance, Rig rig) throws IOException {
        this.instance = instance;
        this.rig = rig;
        apply(NOTHING_ELSE);
    }

    /// Puts another server behind the same name, so that the tokens stay good.
    void use(Upstream next) throws IOException {
        if (next != upstream) {
            upstream = next;
            apply(NOTHING_ELSE);
        }
    }

    /// Applies the plain scenario as a part of another policy, whose `servers` and `agents` are lists in block style.
    void join(String policy) throws IOException {
        upstream = Upstream.PLAIN;
        apply(policy);
    }

    private void apply(String around) throws IOException {
        String agent = agent("triage", "local", SUBJECTS, grant(SERVER, upstream, CONDITION));
        Path file = Files.writeString(
                instance.data().resolveSibling("policy.yaml"),
                around.replace("\nservers:\n", "\nservers:\n" + server(SERVER, upstream))
                        .replace("\nagents:\n", "\nagents:\n" + agent));
        instance.cli("apply", "-f", file.toString(), "--yes").ok();
        approve(SERVER);
    }

    void approve(String server) {
        instance.cli("review", server, "--approve-all").ok();
    }

    /// One for each subject.
    List<String> tokens(String agent, String server) {
        return IntStream.range(0, SUBJECTS)
                .mapToObj(i -> instance.cli(
                                "token", "--subject", "user" + i, "--agent", agent, "--server", server, "--ttl", "12h")
                        .ok())
                .toList();
    }

    /// An entry of `servers`.
    String server(String name, Upstream kind) {
        return "  - {name: %s, url: '%s', %stools: {%s}}\n"
                .formatted(
                        name,
                        rig.server(kind).url(),
                        kind == Upstream.GATEWAY_JWT ? "auth: {gatewayJwt: {}}, " : "",
                        kind.toolNames().stream()
                                .map("%s: {resources: [{type: repo, id: 'args.owner + \"/\" + args.repo'}]}"::formatted)
                                .collect(joining(", ")));
    }

    /// An entry of `agents`, to which `user0` and the following subjects of the connection delegate.
    static String agent(String name, String connection, int subjects, String grant) {
        return IntStream.range(0, subjects)
                .mapToObj(i -> "      - subject: " + connection + "/user" + i + "\n")
                .collect(joining("", "  - name: " + name + "\n    delegations:\n", "    grants: [" + grant + "]\n"));
    }

    static String grant() {
        return grant(SERVER, Upstream.PLAIN, CONDITION);
    }

    static String grant(String server, Upstream kind, String condition) {
        return "{server: %s, tools: %s, resources: {repo: %s}, conditions: [{name: routine, require: \"%s\"}]}"
                .formatted(
                        server,
                        kind.toolNames(),
                        IntStream.range(0, REPOS)
                                .mapToObj("acme/repo%d"::formatted)
                                .toList(),
                        condition);
    }

    /// The condition holds for a priority of up to 3.
    static String arguments(Random random, int titleLength, int priority) {
        return "{\"owner\":\"acme\",\"repo\":\"repo%d\",\"title\":\"%s\",\"priority\":%d,\"labels\":[\"%s\",\"%s\"]}"
                .formatted(
                        random.nextInt(REPOS), text(random, titleLength), priority, text(random, 1), text(random, 1));
    }

    static String text(Random random, int length) {
        var text = new StringBuilder();
        while (text.length() < length) {
            text.append(WORDS.get(random.nextInt(WORDS.size()))).append(' ');
        }
        return text.toString().strip();
    }
}
