package dev.xokepoint.mcp.adapt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.xokepoint.json.Json;
import dev.xokepoint.mcp.wire.Edit;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
        if (dataToShow.isPresent() && !anyShows(blocks, dataToShow)) {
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

    /// Whether a block's text is `data`, however it is spaced or escaped. Each is read once.
    private static boolean anyShows(List<Value> blocks, Value data) {
        List<String> texts = blocks.stream()
                .map(block -> block.get("text"))
                .filter(Value::isString)
                .map(Value::text)
                .toList();
        String json = data.json();
        if (texts.contains(json) || (data.isString() && texts.contains(data.text()))) {
            return true;
        }
        HashCode wanted = texts.isEmpty() ? null : digestOfTokens(json);
        return wanted != null && texts.stream().anyMatch(text -> wanted.equals(digestOfTokens(text)));
    }

    /// Null for what is not JSON.
    private static @Nullable HashCode digestOfTokens(String json) {
        var digest = Hashing.sha256().newHasher();
        try (var parser = Json.TRUSTED.mapper().createParser(json)) {
            while (parser.nextToken() != null) {
                String text = parser.getString();
                digest.putInt(parser.currentTokenId()).putInt(text.length()).putString(text, UTF_8);
            }
            return digest.hash();
        } catch (JacksonException e) {
            return null;
        }
    }
}
