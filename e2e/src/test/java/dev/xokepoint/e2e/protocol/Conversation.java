package dev.xokepoint.e2e.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.protocol.VersionedServer.Sent;
import dev.xokepoint.json.Json;
import dev.xokepoint.mcp.wire.Version;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/// An agent of one version, and all that it said and heard.
final class Conversation {
    static final String ARGUMENTS = "{\"city\":\"São\",\"n\":[9007199254740993,1.10]}";

    final List<Sent> messages = new ArrayList<>();

    private final Caller caller;
    private final Version version;

    Conversation(Caller caller, Version version) {
        this.caller = caller;
        this.version = version;
    }

    Caller.Reply setUp() {
        return version.isModern()
                ? ask("server/discover", "", "")
                : ask(
                        "initialize",
                        "",
                        "\"protocolVersion\":\"" + version.date()
                                + "\",\"capabilities\":{},\"clientInfo\":{\"name\":\"agent\",\"version\":\"1\"},");
    }

    Caller.Reply list() {
        return ask("tools/list", "", "");
    }

    Caller.Reply call(String tool) {
        return ask("tools/call", tool, "\"name\":\"" + tool + "\",\"arguments\":" + ARGUMENTS + ",");
    }

    private Caller.Reply ask(String method, String tool, String params) {
        var headers = new ArrayList<>(List.of("Cookie", "agents-own=1"));
        String meta = "\"progressToken\":\"agents-own\"";
        if (version.isAtLeast(Version.V2025_06_18) && !method.equals("initialize")) {
            headers.addAll(List.of("MCP-Protocol-Version", version.date()));
        }
        if (version.isModern()) {
            headers.addAll(List.of("Mcp-Method", method));
            meta += ",\"io.modelcontextprotocol/protocolVersion\":\"" + version.date()
                    + "\",\"io.modelcontextprotocol/clientCapabilities\":{}";
            if (!tool.isEmpty()) {
                headers.addAll(List.of("Mcp-Name", tool, "Mcp-Param-City", "=?base64?U8Ojbw==?="));
            }
        }
        String body = "{\"jsonrpc\":\"2.0\",\"id\":\"agents-own\",\"method\":\"" + method + "\",\"params\":{" + params
                + "\"_meta\":{" + meta + "}}}";
        Caller.Reply reply = caller.post(body, headers.toArray(String[]::new)).join();
        messages.add(new Sent(method, Json.TRUSTED.mapper().readTree(body)));
        notifications(reply).forEach(event -> messages.add(new Sent(method, event)));
        messages.add(new Sent(method, reply.json()));

        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        assertThat(reply.json().get("id").asString()).isEqualTo("agents-own");
        assertThat(reply.headers().map() + reply.body()).doesNotContain("private-");
        return reply;
    }

    static List<JsonNode> notifications(Caller.Reply reply) {
        return reply.body()
                .lines()
                .filter(line -> line.startsWith("data:"))
                .map(line -> Json.TRUSTED.mapper().readTree(line.substring(5)))
                .filter(message -> message.has("method"))
                .toList();
    }
}
