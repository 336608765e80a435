package dev.xokepoint.policy.cel;

import static java.util.stream.Collectors.joining;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.xokepoint.policy.PolicyException;

/// The CEL that a policy may use.
final class Language {
    private static final int MAX_ITERATIONS = 100_000;
    private static final int MAX_REGEX_PROGRAM = 10_000;
    private static final CelType OBJECT = MapType.create(SimpleType.STRING, SimpleType.DYN);

    static final Language MAPPINGS = new Language(base().build());
    static final Language CONDITIONS = new Language(base().addVar("subject", OBJECT)
            .addVar("agent", SimpleType.STRING)
            .addVar("tool", SimpleType.STRING)
            .addVar("now", SimpleType.TIMESTAMP)
            .build());

    private final Cel cel;

    private Language(Cel cel) {
        this.cel = cel;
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

    CelAbstractSyntaxTree check(String source) throws PolicyException {
        try {
            return cel.compile(source).getAst();
        } catch (CelValidationException e) {
            throw new PolicyException(e.getErrors().stream()
                    .map(issue -> issue.getMessage().replace(" (in container '')", "") + ", at character "
                            + (issue.getSourceLocation().getColumn() + 1))
                    .collect(joining("; ")));
        }
    }

    CelRuntime.Program plan(CelAbstractSyntaxTree checked) throws PolicyException {
        try {
            return cel.createProgram(checked);
        } catch (CelEvaluationException e) {
            throw new PolicyException(String.valueOf(e.getMessage()));
        }
    }
}
