package dev.xokepoint.mcp.adapt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.mcp.wire.Edit;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A reviewed definition, as each version of agent gets it. Clients refuse a whole list for one field of
/// the wrong type, so such a field is left out. Each form is made once, when first asked for. Thread-safe.
public final class ServedTool {
    private static final List<String> HINTS =
            List.of("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint");
    private static final List<String> THEMES = List.of("light", "dark");
    private static final List<String> TASK_SUPPORT = List.of("forbidden", "optional", "required");

    private final Map<Version, byte[]> forms = new ConcurrentHashMap<>(4);
    private final byte[] definitionJson;
    private final boolean wrapsOutput;

    public ServedTool(byte[] definitionJson) {
        this.definitionJson = definitionJson;
        wrapsOutput = Schemas.needsWrapper(read().get("outputSchema"));
    }

    /// Whether a 2025 agent is told that the tool's structured output lies under `result`.
    public boolean wrapsOutput() {
        return wrapsOutput;
    }

    public byte[] definitionFor(Version agent) {
        return forms.computeIfAbsent(agent, this::adapt);
    }

    private Value read() {
        return Value.of(new String(definitionJson, UTF_8));
    }

    private byte[] adapt(Version agent) {
        Value tool = read();
        boolean sinceJune = agent.isAtLeast(Version.V2025_06_18);
        var edit = new Edit(tool)
                .dropUnless("description", Value::isString)
                .dropUnless("title", title -> sinceJune && title.isString())
                .dropUnless("_meta", meta -> sinceJune && meta.isObject())
                .dropUnless("icons", icons -> agent.isAtLeast(Version.V2025_11_25) && areIcons(icons))
                .dropUnless("execution", execution -> agent == Version.V2025_11_25 && isExecution(execution))
                .dropUnless("annotations", Value::isObject)
                .within("annotations", ServedTool::plainAnnotations)
                .within("inputSchema", input -> Schemas.plain(input, tool.get("inputSchema"), agent));
        Value output = tool.get("outputSchema");
        if (!sinceJune || !output.isObject()) {
            edit.drop("outputSchema");
        } else if (wrapsOutput && !agent.isModern()) {
            edit.set("outputSchema", Schemas.wrapped(output));
        } else {
            edit.within("outputSchema", schema -> Schemas.plain(schema, output, agent));
        }
        return edit.isChanged() ? edit.toSplice().toBytes() : definitionJson;
    }

    private static Edit plainAnnotations(Edit annotations) {
        HINTS.forEach(hint -> annotations.dropUnless(hint, Value::isBoolean));
        return annotations.dropUnless("title", Value::isString);
    }

    private static boolean isExecution(Value execution) {
        return execution.isObject() && isAbsentOrAmong(execution.get("taskSupport"), TASK_SUPPORT);
    }

    private static boolean areIcons(Value icons) {
        return icons.isArray()
                && icons.elements().stream()
                        .allMatch(icon -> icon.get("src").isString()
                                && (!icon.get("mimeType").isPresent()
                                        || icon.get("mimeType").isString())
                                && (!icon.get("sizes").isPresent() || Schemas.areStrings(icon.get("sizes")))
                                && isAbsentOrAmong(icon.get("theme"), THEMES));
    }

    private static boolean isAbsentOrAmong(Value word, List<String> words) {
        return !word.isPresent() || words.contains(word.text());
    }
}
