package dev.xokepoint.policy.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Finds where an expression reads a property by a name that is written out.
final class Reads {
    /// `of.name`, `of['name']`, `of.?name`, `has(of.name)` or `'name' in of`.
    record Read(CelExpr of, String name, Kind kind) {}

    enum Kind {
        /// Fails if the property is absent.
        VALUE,
        OPTIONAL,
        PRESENCE
    }

    private Reads() {}

    static Optional<Read> at(CelExpr node) {
        if (node.getKind() == CelExpr.ExprKind.Kind.SELECT) {
            var select = node.select();
            return Optional.of(
                    new Read(select.operand(), select.field(), select.testOnly() ? Kind.PRESENCE : Kind.VALUE));
        }
        var call = node.callOrDefault();
        return switch (call.function()) {
            case "_[_]" -> named(call.args().get(0), call.args().get(1), Kind.VALUE);
            case "_?._", "_[?_]" -> named(call.args().get(0), call.args().get(1), Kind.OPTIONAL);
            case "@in" -> named(call.args().get(1), call.args().get(0), Kind.PRESENCE);
            default -> Optional.empty();
        };
    }

    private static Optional<Read> named(CelExpr of, CelExpr name, Kind kind) {
        return name.constantOrDefault().getKind() == CelConstant.Kind.STRING_VALUE
                ? Optional.of(new Read(of, name.constant().stringValue(), kind))
                : Optional.empty();
    }

    /// The property that each read of a variable names, with repeats.
    static List<String> of(String variable, CelAbstractSyntaxTree expression) {
        return nodes(expression).stream()
                .flatMap(node -> at(node).stream())
                .filter(read -> read.of().identOrDefault().name().equals(variable))
                .map(Read::name)
                .toList();
    }

    /// Whether every use of a variable reads one of these properties by name.
    static boolean only(String variable, Set<String> properties, CelAbstractSyntaxTree expression) {
        return of(variable, expression).stream().filter(properties::contains).count() == uses(variable, expression);
    }

    /// How often a variable appears, read by name or not.
    static long uses(String variable, CelAbstractSyntaxTree expression) {
        return nodes(expression).stream()
                .filter(node -> node.identOrDefault().name().equals(variable))
                .count();
    }

    private static List<CelExpr> nodes(CelAbstractSyntaxTree expression) {
        return CelNavigableAst.fromAst(expression)
                .getRoot()
                .allNodes()
                .map(CelNavigableExpr::expr)
                .toList();
    }
}
