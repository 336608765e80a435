package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.CountingServer;
import java.util.stream.IntStream;

/// A policy of 100 servers, 5,000 tools, 500 agents and 100,000 delegations, divided by `part`. Every tool has a
/// mapping, and every grant a condition. Agent 0 also has all the tools of server 0, which has a tenth of them.
record LargePolicy(int part) {
    int servers() {
        return 100 / part;
    }

    int listedTools() {
        return 500 / part;
    }

    /// Rounded up, so that there are at least 5,000 in all.
    int toolsOfOthers() {
        return Math.ceilDiv(5000 / part - listedTools(), servers() - 1);
    }

    /// No two tools have the same schema.
    static CountingServer server(int tools) {
        return new CountingServer(IntStream.range(0, tools)
                .mapToObj(i -> new CountingServer.Tool(
                        "tool" + i, """
                        {"type":"object","required":["repo","size"],"properties":{"repo":{"type":"string"},\
                        "size":{"type":"integer"},"note%d":{"type":"string","description":"%s"}}}""".formatted(i, "Words. ".repeat(40)), run -> run.text("Done")))
                .toArray(CountingServer.Tool[]::new));
    }

    String yaml(CountingServer first, CountingServer others) {
        var yaml = new StringBuilder("apiVersion: xokepoint/v1\nservers:\n");
        for (int server = 0; server < servers(); server++) {
            yaml.append("  - name: server%d\n    url: %s\n    tools:\n"
                    .formatted(server, (server == 0 ? first : others).url()));
            for (int tool = 0; tool < (server == 0 ? listedTools() : toolsOfOthers()); tool++) {
                yaml.append("      tool%d: {resources: [{type: repo, id: args.repo}]}\n".formatted(tool));
            }
        }
        yaml.append("agents:\n");
        for (int agent = 0; agent < 500 / part; agent++) {
            yaml.append("  - name: agent%d\n    delegations:\n".formatted(agent));
            for (int subject = 0; subject < 200; subject++) {
                yaml.append("      - subject: local/user")
                        .append(agent * 20 + subject)
                        .append('\n');
            }
            yaml.append("    grants:\n").append(grant(agent, 1 + agent % (servers() - 1), 10));
            yaml.append(agent == 0 ? grant(agent, 0, listedTools()) : "");
        }
        return yaml.toString();
    }

    private static String grant(int agent, int server, int tools) {
        return "      - {server: server%d, tools: %s, resources: {repo: [repo%d]}, conditions: [{name: small, require: args.size < %d}]}\n"
                .formatted(
                        server,
                        IntStream.range(0, tools).mapToObj(i -> "tool" + i).toList(),
                        agent,
                        10 + agent);
    }
}
