package dev.xokepoint.policy.cel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.xokepoint.policy.Compiled;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.schema.ToolSchema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/// The CEL that a policy may use. Programs are planned without a schema, so that tools can share them.
final class Language {
    private static final int MAX_ITERATIONS = 100_000;
    private static final int MAX_REGEX_PROGRAM = 10_000;
    private static final CelType OBJECT = MapType.create(SimpleType.STRING, SimpleType.DYN);

    /// A running program does compare an int with a double for equality, and `has` does test a path that
    /// was declared as a name.
    private static final Pattern NO_MISTAKE = Pattern.compile(
            "'(_==_|_!=_|@in)' applied to '\\((double|int), (list\\()?(double|int)\\)|does not select a field");

    static final Language MAPPINGS = new Language(base().build(), false);
    static final Language PARAMETERS = new Language(withCaller().build(), false);
    static final Language CONDITIONS = new Language(
            withCaller()
                    .addVar("facts", OBJECT)
                    .addVar("now", SimpleType.TIMESTAMP)
                    .build(),
            true);

    private static final Compiled<ToolSchema> SUBJECT = Compiled.of(() -> ToolSchema.compile("""
            {"inputSchema":{"required":["id","groups","claims"],"properties":{"id":{"type":"string"},
             "groups":{"type":"array","items":{"type":"string"}},"claims":{"type":"object"}}}}""".getBytes(UTF_8)));

    private record Typing(String source, Map<String, CelType> paths) {}

    /// Thousands of grants may repeat a condition over tools that agree on the types it reads.
    private final Cache<Typing, Compiled<CelType>> typings =
            CacheBuilder.newBuilder().maximumSize(10_000).build();

    private final Cel cel;
    private final boolean guardsNeeded;

    private Language(Cel cel, boolean guardsNeeded) {
        this.cel = cel;
        this.guardsNeeded = guardsNeeded;
    }

    private static CelBuilder base() {
        return CelFactory.plannerCelBuilder()
                .setOptions(CelOptions.current()
                        .enableHeterogeneousNumericComparisons(true)
                        .comprehensionMaxIterations(MAX_ITERATIONS)
                        .maxRegexProgramSize(MAX_REGEX_PROGRAM)
                        .build())
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(CelExtensions.optional(), CelExtensions.strings(), CelExtensions.math())
                .addRuntimeLibraries(CelExtensions.optional(), CelExtensions.strings(), CelExtensions.math())
                .addVar("args", OBJECT);
    }

    private static CelBuilder withCaller() {
        return base().addVar("subject", OBJECT)
                .addVar("agent", SimpleType.STRING)
                .addVar("tool", SimpleType.STRING);
    }

    CelAbstractSyntaxTree check(String source) throws PolicyException {
        try {
            return cel.compile(source).getAst();
        } catch (CelValidationException e) {
            throw mistakes(e.getErrors());
        }
    }

    /// Checks an expression against a tool's schema, and returns the type that it then has.
    CelType checkAgainst(CelAbstractSyntaxTree expression, ToolSchema schema) throws PolicyException {
        var reads = new ReadCheck(guardsNeeded);
        reads.visit(
                expression.getExpr(),
                Map.of("args", schema.arguments(), "subject", SUBJECT.get().arguments()),
                Set.of());
        if (!reads.mistakes.isEmpty()) {
            throw new PolicyException(String.join(" ", reads.mistakes));
        }
        reads.types.keySet().removeIf(path -> !path.startsWith("args.") && !path.startsWith("subject."));
        var question = new Typing(expression.getSource().getContent().toString(), reads.types);
        return typings.asMap()
                .computeIfAbsent(question, _ -> Compiled.of(() -> typeOf(question)))
                .get();
    }

    /// CEL takes the longest declared name, so `args.a.b` can have a type of its own beside the map `args`.
    private CelType typeOf(Typing question) throws PolicyException {
        var typed = cel.toCompilerBuilder();
        question.paths().forEach(typed::addVar);
        try {
            return typed.build().compile(question.source()).getAst().getResultType();
        } catch (CelValidationException e) {
            List<CelIssue> issues = e.getErrors().stream()
                    .filter(issue -> !NO_MISTAKE.matcher(issue.getMessage()).find())
                    .toList();
            if (issues.isEmpty()) {
                return SimpleType.DYN;
            }
            throw mistakes(issues);
        }
    }

    private static PolicyException mistakes(List<CelIssue> issues) {
        return new PolicyException(issues.stream()
                .map(issue -> issue.getMessage().replaceAll(" \\((in container ''\\)|candidates: .*)", "")
                        + ", at character " + (issue.getSourceLocation().getColumn() + 1))
                .collect(joining("; ")));
    }

    Bounded plan(CelAbstractSyntaxTree checked) throws PolicyException {
        try {
            return new Bounded(checked, cel.createProgram(checked));
        } catch (CelEvaluationException e) {
            throw new PolicyException(String.valueOf(e.getMessage()));
        }
    }
}
