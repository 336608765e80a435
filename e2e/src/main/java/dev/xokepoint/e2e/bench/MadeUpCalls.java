package dev.xokepoint.e2e.bench;

import com.google.protobuf.ByteString;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.ReferenceCode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Seeded records of a company with 5,000 subjects, 40 agents and 20 servers of 50 tools. A few of each are common.
final class MadeUpCalls {
    static final int SERVERS = 20;
    /// The agents in report-only: the busiest, and one that seldom calls.
    static final List<String> SCOUTS = List.of("agent0", "agent38");

    private static final int AGENTS = 40;
    private static final int SERVERS_OF_AN_AGENT = 3;
    private static final int TOOLS = 50;
    private static final List<Reason> REASONS = List.of(
            Reason.REASON_NO_GRANT,
            Reason.REASON_RESOURCE_NOT_GRANTED,
            Reason.REASON_TOOL_NOT_APPROVED,
            Reason.REASON_CONDITION_FALSE,
            Reason.REASON_NO_DELEGATION,
            Reason.REASON_INVALID_ARGUMENTS,
            Reason.REASON_OPENFGA_UNAVAILABLE);

    private final SplittableRandom random = new SplittableRandom(6);
    private final double refused;
    private final long serial;
    private List<Outcome> unreported = new ArrayList<>();

    /// `serial` is that of the policy by which they were judged.
    MadeUpCalls(double refused, long serial) {
        this.refused = refused;
        this.serial = serial;
    }

    static CountingServer server() {
        String schema = "{\"type\":\"object\",\"required\":[\"repo\"],\"properties\":{\"repo\":{\"type\":\"string\"}}}";
        return new CountingServer(IntStream.range(0, TOOLS)
                .mapToObj(i -> new CountingServer.Tool("tool" + i, schema, run -> run.text("Done")))
                .toArray(CountingServer.Tool[]::new));
    }

    /// The company's policy, with or without a grant for each tool that an agent calls.
    static String policy(CountingServer upstream, boolean granted) {
        String tools = list(TOOLS, "tool%d: {resources: [{type: repo, id: args.repo}]}"::formatted);
        String servers = list(SERVERS, i -> serverEntry(i, upstream.url(), tools));
        String agents = list(AGENTS, i -> agentEntry(i, granted));
        return """
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%1$s", jwksUri: "%1$s"}]
                servers: [%2$s]
                agents: [%3$s]
                """.formatted(upstream.url(), servers, agents);
    }

    private static String serverEntry(int number, String url, String tools) {
        return "{name: server%d, url: '%s', tools: {%s}}".formatted(number, url, tools);
    }

    private static String agentEntry(int number, boolean granted) {
        String mode = !granted && SCOUTS.contains("agent" + number) ? "report-only" : "enforce";
        return "{name: agent%1$d, mode: %2$s, clients: {corp: agent%1$d}, delegations: [{group: corp/staff}], grants: [%3$s]}"
                .formatted(number, mode, granted ? grants(number) : "");
    }

    private static String grants(int agent) {
        String rest = ", tools: [" + list(TOOLS, i -> "tool" + i) + "], resources: {repo: any}}";
        return list(SERVERS_OF_AN_AGENT, i -> "{server: server" + ((agent + i) % SERVERS) + rest);
    }

    private static String list(int size, IntFunction<String> item) {
        return IntStream.range(0, size).mapToObj(item).collect(Collectors.joining(", "));
    }

    /// Calls that arrive together, with the outcomes of the commit before.
    Entries commit(int calls, long micros) {
        var entries = Entries.newBuilder().addAllOutcomes(unreported);
        unreported = new ArrayList<>();
        for (int i = 0; i < calls; i++) {
            entries.addDecisions(call(micros));
        }
        return entries.build();
    }

    private Decision call(long micros) {
        var code = new ReferenceCode(random.nextLong() >>> 4);
        int agent = skewed(AGENTS);
        var call = Decision.newBuilder()
                .setReferenceCode(code.toString())
                .setTimeMicros(micros)
                .setTraceId(
                        "%016x".formatted(random.nextLong()) + HexFormat.of().toHexDigits(code.bits()))
                .setSubject("corp/user" + skewed(5000))
                .setAgent("agent" + agent)
                .setServer("server" + (agent + skewed(SERVERS_OF_AN_AGENT)) % SERVERS)
                .setTool("tool" + skewed(TOOLS))
                .addGroups("corp/staff")
                .setSerial(serial)
                .setSnapshot(serial)
                .setTokenId(new UUID(random.nextLong(), random.nextLong()).toString())
                .setSourceAddress("10.0.0." + skewed(250))
                .setArgumentsDigest(ByteString.copyFromUtf8(
                        Long.toHexString(random.nextLong()).repeat(2)))
                .addResources(Resource.newBuilder().setType("repo").setId("acme/repo" + skewed(100_000)))
                .setVerdict(Verdict.VERDICT_ALLOW);
        for (int kind = 1; kind <= Step.Kind.KIND_CONDITIONS_VALUE; kind++) {
            call.addPath(Step.newBuilder()
                    .setKindValue(kind)
                    .setResult(Step.Result.RESULT_PASSED)
                    .setMicros(skewed(900)));
        }
        if (random.nextDouble() < refused) {
            Reason reason = REASONS.get(skewed(REASONS.size()));
            if (reason == Reason.REASON_TOOL_NOT_APPROVED) {
                call.setTool("invented" + random.nextInt());
            }
            Decisions.refuse(call, reason, "The policy does not let this agent make this call.");
            boolean reported = reason == Reason.REASON_NO_GRANT && SCOUTS.contains(call.getAgent());
            return (reported ? call.setVerdict(Verdict.VERDICT_WOULD_DENY) : call).build();
        }
        unreported.add(Outcome.newBuilder()
                .setReferenceCode(code.toString())
                .setKind(random.nextInt(1000) == 0 ? Outcome.Kind.KIND_TIMED_OUT : Outcome.Kind.KIND_SUCCEEDED)
                .setMicros(1000L + skewed(2_000_000))
                .build());
        return call.build();
    }

    /// Below `bound`, with each order of magnitude equally likely.
    private int skewed(int bound) {
        return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
    }
}
