package dev.xokepoint.policy.schema;

import com.networknt.schema.Error;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.ValidationLimitExceededException;
import com.networknt.schema.path.PathType;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.policy.InvalidArgumentsException;
import dev.xokepoint.policy.PolicyException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/// A tool's `inputSchema`, compiled by its declared dialect or else 2020-12. Thread-safe.
public final class ToolSchema {
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemaCacheEnabled(false)
                    // A server's schema must not make us load anything.
                    .schemaLoader(loader -> loader.allow(_ -> false))
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .locale(Locale.ENGLISH)
                            .pathType(PathType.JSON_PATH)
                            .formatAssertionsEnabled(false)
                            .regularExpressionFactory(BoundedRegex::new)
                            .failFast(true)
                            .build()));

    private static final long BASE_STEPS = 10_000;
    private static final long STEPS_A_BYTE = 20;
    private static final int MAX_EVALUATION_DEPTH = 500;

    private final Schema schema;
    private final Shape shape;

    private ToolSchema(Schema schema, Shape shape) {
        this.schema = schema;
        this.shape = shape;
    }

    public static ToolSchema compile(byte[] definitionJson) throws PolicyException {
        return compile(definitionJson, "inputSchema", input -> {
            if (!input.isObject()) {
                throw new IllegalArgumentException("it is not an object");
            }
            return new ToolSchema(validator(input), Shape.of(input));
        });
    }

    /// Clients compile every `outputSchema` as they list, and one that fails hides all the tools.
    public static void checkOutput(byte[] definitionJson) throws PolicyException {
        var _ = compile(definitionJson, "outputSchema", output -> output.isObject() ? validator(output) : output);
    }

    private static <T> T compile(byte[] definitionJson, String field, Function<JsonNode, T> compiler)
            throws PolicyException {
        try {
            return compiler.apply(Json.TRUSTED.read(definitionJson).path(field));
        } catch (MalformedJsonException | RuntimeException e) {
            throw new PolicyException("its " + field + " cannot be used: " + e.getMessage());
        } catch (StackOverflowError e) {
            throw new PolicyException("its " + field + " refers to itself without end");
        }
    }

    private static Schema validator(JsonNode json) {
        Schema schema = REGISTRY.getSchema(json);
        schema.initializeValidators();
        return schema;
    }

    public Place arguments() {
        return new Place(List.of(shape));
    }

    /// For what a record kept of arguments that were checked.
    public Arguments unchecked(JsonNode arguments) throws InvalidArgumentsException {
        return new Arguments(arguments, CelValues.ofObject(arguments, shape.alternatives()));
    }

    /// Takes time in proportion to the arguments' size, whatever the schema.
    public Arguments check(byte[] argumentsJson, Json json) throws InvalidArgumentsException {
        JsonNode arguments;
        try {
            arguments = json.read(argumentsJson);
        } catch (MalformedJsonException e) {
            throw new InvalidArgumentsException("arguments cannot be read: " + e.getMessage());
        }
        if (!arguments.isObject()) {
            throw new InvalidArgumentsException("arguments must be an object");
        }
        var checked = unchecked(arguments);
        Consumer<ExecutionContext> bounded = context -> context.executionConfig(
                config -> config.maxEvaluationSteps(BASE_STEPS + STEPS_A_BYTE * argumentsJson.length)
                        .maxEvaluationDepth(MAX_EVALUATION_DEPTH));
        List<Error> errors;
        try {
            errors = BoundedRegex.within(argumentsJson.length, () -> schema.validate(arguments, bounded));
        } catch (ValidationLimitExceededException | BoundedRegex.TooCostlyException e) {
            throw new InvalidArgumentsException("arguments are too costly to check against the tool's schema");
        }
        if (!errors.isEmpty()) {
            Error first = errors.getFirst();
            throw new InvalidArgumentsException(
                    "arguments" + first.getInstanceLocation().toString().substring(1) + ": " + first.getMessage());
        }
        return checked;
    }
}
