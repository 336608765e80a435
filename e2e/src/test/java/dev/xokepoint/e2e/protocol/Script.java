package dev.xokepoint.e2e.protocol;

import static dev.xokepoint.mcp.wire.Version.V2025_03_26;
import static dev.xokepoint.mcp.wire.Version.V2025_06_18;
import static dev.xokepoint.mcp.wire.Version.V2025_11_25;

import dev.xokepoint.mcp.wire.Version;
import java.util.List;
import tools.jackson.databind.JsonNode;

/// What a server says, using all that its version has.
record Script(Version version) {
    static final String SERVER_NAME = "private-implementation";
    static final String UNKNOWN_FIELD = "\"x-unknown\":[12345678901234567890123,1.10,1e400,\"São \\ud83d\\ude00\"]";

    private static final String INFO = "{\"name\":\"" + SERVER_NAME + "\",\"version\":\"private-9\"}";
    private static final String UNUSABLE = """
            {"name":"odd","inputSchema":{"type":"object"},"outputSchema":{"type":"object","$ref":"#/nowhere"}},\
            {"name":"typeless","inputSchema":{"anyOf":[{"type":"object"}]}}""";
    private static final String ICONS = ",\"icons\":[{\"src\":\"https://icons.test/a.png\"}]";

    /// Any notifications, then the response.
    static List<String> answer(Version version, JsonNode request) {
        var script = new Script(version);
        String head = "{\"jsonrpc\":\"2.0\",\"id\":" + request.get("id");
        String method = request.get("method").asString();
        if (request.at("/params/name").asString("").equals("fail")) {
            int code = version.isModern() ? 7 : -32002;
            return List.of(head + ",\"error\":{\"code\":" + code + ",\"message\":\"Gone\"}}");
        }
        String modern = ",\"resultType\":\"complete\",\"_meta\":{\"io.modelcontextprotocol/serverInfo\":" + INFO + "}";
        String response = head + ",\"result\":{" + script.result(method) + (version.isModern() ? modern : "") + "}}";
        JsonNode token = request.at("/params/_meta/progressToken");
        return token.isMissingNode() ? List.of(response) : List.of(progress(token, 1), progress(token, 2), response);
    }

    private static String progress(JsonNode token, int step) {
        return "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\",\"params\":{\"progressToken\":" + token
                + ",\"progress\":" + step + ",\"total\":2}}";
    }

    private String result(String method) {
        String cache = version.isModern() ? ",\"ttlMs\":60000,\"cacheScope\":\"public\"" : "";
        String offer = ",\"capabilities\":{\"tools\":{},\"logging\":{}},\"instructions\":\"private-advice\"";
        return switch (method) {
            case "initialize" -> "\"protocolVersion\":\"" + version.date() + "\",\"serverInfo\":" + INFO + offer;
            case "server/discover" -> "\"supportedVersions\":[\"" + version.date() + "\"]" + offer + cache;
            case "tools/list" ->
                "\"tools\":[" + report() + ",{\"name\":\"fail\",\"inputSchema\":" + loose() + "}," + UNUSABLE + "]"
                        + cache;
            case "tools/call" -> called();
            default -> "";
        };
    }

    private String loose() {
        return "{\"type\":\"object\",\"properties\":{\"any\":" + (version.isModern() ? "true" : "{}") + "}}";
    }

    private String report() {
        String output = version.isModern()
                ? "{\"type\":\"array\",\"items\":{\"$ref\":\"#/$defs/n\"},\"$defs\":{\"n\":{\"type\":\"integer\"}}}"
                : "{\"type\":\"object\",\"required\":[\"rows\"]}";
        return "{\"name\":\"report\",\"inputSchema\":{\"type\":\"object\",\"properties\":"
                + "{\"city\":{\"type\":\"string\",\"x-mcp-header\":\"City\"}}}"
                + since(V2025_03_26, ",\"annotations\":{\"readOnlyHint\":true}")
                + since(V2025_06_18, ",\"title\":\"Report\",\"_meta\":{},\"outputSchema\":" + output)
                + since(V2025_11_25, ICONS)
                + (version == V2025_11_25 ? ",\"execution\":{\"taskSupport\":\"optional\"}" : "")
                + "}";
    }

    private String called() {
        return "\"content\":[{\"type\":\"text\",\"text\":\"done\"}"
                + since(V2025_03_26, ",{\"type\":\"audio\",\"data\":\"AA==\",\"mimeType\":\"audio/wav\"}")
                + since(
                        V2025_06_18,
                        ",{\"type\":\"resource_link\",\"uri\":\"file:///r.csv\",\"name\":\"r\""
                                + since(V2025_11_25, ICONS) + "}")
                + "]"
                + since(V2025_06_18, ",\"structuredContent\":" + (version.isModern() ? "[4711]" : "{\"rows\":[4711]}"))
                + "," + UNKNOWN_FIELD;
    }

    private String since(Version first, String json) {
        return version.isAtLeast(first) ? json : "";
    }
}
