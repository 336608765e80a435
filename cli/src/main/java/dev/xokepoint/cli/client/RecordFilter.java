package dev.xokepoint.cli.client;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/// The options that choose records, and the paging that fetches them.
final class RecordFilter {
    private static final int PAGE = 1000;

    private final Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--subject", paramLabel = "SUBJECT", description = "connection/id, or an id at local.")
    void subject(String value) {
        parameters.put("subject", value);
    }

    @Option(names = "--agent", paramLabel = "AGENT", description = "The agent's name.")
    void agent(String value) {
        parameters.put("agent", value);
    }

    @Option(names = "--server", paramLabel = "SERVER", description = "The server's name.")
    void server(String value) {
        parameters.put("server", value);
    }

    @Option(names = "--tool", paramLabel = "TOOL", description = "The tool's name.")
    void tool(String value) {
        parameters.put("tool", value);
    }

    @Option(names = "--resource", paramLabel = "ID", description = "The id of a resource that the call named.")
    void resource(String value) {
        parameters.put("resource", value);
    }

    @Option(names = "--verdict", paramLabel = "VERDICT", description = "ALLOW, WOULD_DENY, DENY or BLOCK.")
    void verdict(String value) {
        parameters.put("verdict", value);
    }

    @Option(names = "--reason", paramLabel = "REASON", description = "Such as no_grant.")
    void reason(String value) {
        parameters.put("reason", value);
    }

    @Option(names = "--trace", paramLabel = "ID", description = "A trace id.")
    void trace(String value) {
        parameters.put("trace", value);
    }

    /// These filters, to which a caller may add.
    Map<String, String> query(@Nullable Instant since) {
        Map<String, String> query = new LinkedHashMap<>(parameters);
        if (since != null) {
            query.put("since", since.toString());
        }
        return query;
    }

    /// Gives `reader` up to `limit` records, newest first. `kind` is `call`, `change` or null.
    void fetch(AdminApi api, @Nullable String kind, @Nullable Instant since, long limit, Consumer<JsonNode> reader) {
        Map<String, String> query = query(since);
        if (kind != null) {
            query.put("kind", kind);
        }
        for (long left = limit; left > 0; ) {
            query.put("limit", Long.toString(Math.min(left, PAGE)));
            JsonNode page = api.get(AdminApi.route("records", query));
            page.path("records").forEach(reader);
            left = page.has("next") ? left - page.path("records").size() : 0;
            query.put("after", page.path("next").asString(""));
        }
    }
}
