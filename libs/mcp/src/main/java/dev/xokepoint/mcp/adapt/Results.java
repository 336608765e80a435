package dev.xokepoint.mcp.adapt;

import dev.xokepoint.json.Json;
import dev.xokepoint.mcp.wire.Edit;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/// Fits a tool's result or error to the agent's version. Only fields that another version defines are
/// touched, so unknown ones pass.
public final class Results {
    /// Stands for a server's own code that the modern version has given another meaning.
    private static final int SERVER_ERROR = -31500;

    private static final String STRUCTURED = "structuredContent";

    private Results() {}

    public static Edit adapt(Value result, Version agent, boolean wrapsOutput) {
        var edit = new Edit(result);
        if (agent.isModern()) {
            return edit;
        }
        Value data = result.get(STRUCTURED);
        // Some servers write null for a field that they do not set.
        boolean hasData = wrapsOutput ? data.isPresent() : data.isSet();
        boolean understood = agent.isAtLeast(Version.V2025_06_18);
        if (!hasData || !understood) {
            edit.drop(STRUCTURED);
        } else if (wrapsOutput || !data.isObject()) {
            edit.set(STRUCTURED, new Splice().raw("{\"result\":").add(data).raw("}"));
        }
        if (!agent.isAtLeast(Version.V2025_11_25)) {
            adaptContent(edit, result.get("content").elements(), agent, hasData && !understood ? data : Value.MISSING);
        }
        return edit;
    }

    /// The modern version bans -32002 and -32042, and keeps -32020 to -32099 for itself: a client takes
    /// -32020 as leave to send the call again. A missing capability, -32021, is the tool's to report.
    public static Splice error(Value error, Version agent) {
        var edit = new Edit(error);
        String code = error.get("code").json();
        if (agent.isModern() && code.matches("-320(02|[2-9][0-9])") && !code.equals("-32021")) {
            edit.set("code", new Splice().raw(Integer.toString(SERVER_ERROR)));
        }
        return edit.toSplice();
    }

    private static void adaptContent(Edit result, List<Value> blocks, Version agent, Value dataToShow) {
        List<Splice> adapted = new ArrayList<>();
        boolean changed = false;
        for (Value block : blocks) {
            Edit edit = adaptBlock(block, agent);
            changed |= edit.isChanged();
            adapted.add(edit.toSplice());
        }
        if (dataToShow.isPresent() && blocks.stream().noneMatch(block -> shows(block.get("text"), dataToShow))) {
            changed = true;
            adapted.add(new Splice()
                    .raw("{\"type\":\"text\",\"text\":")
                    .text(dataToShow.json())
                    .raw("}"));
        }
        if (changed) {
            result.set("content", Splice.array(adapted));
        }
    }

    private static Edit adaptBlock(Value block, Version agent) {
        var edit = new Edit(block).drop("icons");
        if (agent.isAtLeast(Version.V2025_06_18)) {
            return edit;
        }
        edit.drop("_meta")
                .within("annotations", annotations -> annotations.drop("lastModified"))
                .within("resource", resource -> resource.drop("_meta"));
        if (block.get("type").text().equals("resource_link")) {
            var fields = List.of("uri", "name", "title", "description", "mimeType");
            String text = Stream.concat(
                            Stream.of("Resource link"),
                            fields.stream()
                                    .filter(field -> block.get(field).isString())
                                    .map(field ->
                                            field + ": " + block.get(field).text()))
                    .collect(Collectors.joining("\n"));
            fields.forEach(edit::drop);
            edit.drop("size").set("type", new Splice().text("text")).set("text", new Splice().text(text));
        }
        return edit;
    }

    /// Whether `text` is `data`, however it is spaced or escaped.
    private static boolean shows(Value text, Value data) {
        String shown = text.text();
        if (data.isString() && text.isString() && shown.equals(data.text())) {
            return true;
        }
        var mapper = Json.TRUSTED.mapper();
        try (var left = mapper.createParser(shown);
                var right = mapper.createParser(data.toBytes())) {
            while (left.nextToken() == right.nextToken() && Objects.equals(left.getString(), right.getString())) {
                if (left.currentToken() == null) {
                    return true;
                }
            }
            return false;
        } catch (JacksonException e) {
            return false;
        }
    }
}
