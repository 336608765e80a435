package dev.xokepoint.mcp.adapt;

import dev.xokepoint.mcp.wire.Definitions;
import dev.xokepoint.mcp.wire.Edit;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.util.Set;

/// Writes a tool's schemas in the narrower form that the 2025 versions ask for, with the same meaning.
final class Schemas {
    private static final Set<String> REFERENCES = Set.of("$ref", "$dynamicRef");

    /// Keywords whose members have names that the author chose.
    private static final Set<String> BY_NAME =
            Set.of("properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions");

    private Schemas() {}

    static boolean needsWrapper(Value outputSchema) {
        return outputSchema.isObject() && !outputSchema.get("type").text().equals("object");
    }

    static boolean areStrings(Value list) {
        return list.isArray() && list.elements().stream().allMatch(Value::isString);
    }

    /// Mends what clients check of a schema's top level.
    static Edit plain(Edit edit, Value schema, Version agent) {
        edit.dropUnless("$schema", Value::isString)
                .dropUnless("required", Schemas::areStrings)
                .dropUnless("properties", Value::isObject);
        return edit.within("properties", properties -> {
            schema.get("properties").members().forEach((name, property) -> {
                if (!property.isObject() && !(agent.isModern() && property.isBoolean())) {
                    boolean never = property.isBoolean() && !property.isTrue();
                    properties.set(name, new Splice().raw(never ? "{\"not\":{}}" : "{}"));
                }
            });
            return properties;
        });
    }

    /// The schema of an object whose `result` fits `schema`.
    static Splice wrapped(Value schema) {
        var wrapper = new Splice().raw("{");
        if (schema.get("$schema").isString()) {
            wrapper.raw("\"$schema\":").add(schema.get("$schema")).raw(",");
        }
        return wrapper.raw("\"type\":\"object\",\"properties\":{\"result\":")
                .add(rebase(schema).drop("$schema").toSplice())
                .raw("},\"required\":[\"result\"]}");
    }

    /// Makes pointers from the root follow the schema to its new place. Under an `$id` they start there.
    private static Edit rebase(Value schema) {
        var edit = new Edit(schema);
        String id = schema.get("$id").text();
        if (!id.isEmpty() && !id.startsWith("#")) {
            return edit;
        }
        schema.members().forEach((keyword, value) -> {
            if (REFERENCES.contains(keyword)) {
                String target = value.text();
                if (target.equals("#") || target.startsWith("#/")) {
                    edit.set(keyword, new Splice().text("#/properties/result" + target.substring(1)));
                }
            } else if (BY_NAME.contains(keyword)) {
                edit.within(keyword, named -> {
                    value.members().forEach((name, each) -> named.within(name, _ -> rebase(each)));
                    return named;
                });
            } else if (!Definitions.DATA.contains(keyword)) {
                var each = value.elements().stream().map(Schemas::rebase).toList();
                if (each.stream().anyMatch(Edit::isChanged)) {
                    edit.set(
                            keyword,
                            Splice.array(each.stream().map(Edit::toSplice).toList()));
                } else {
                    edit.within(keyword, _ -> rebase(value));
                }
            }
        });
        return edit;
    }
}
