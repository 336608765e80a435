package dev.xokepoint.policy.cel;

import com.google.common.collect.Sets;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.CelType;
import dev.xokepoint.kit.Typos;
import dev.xokepoint.policy.schema.Place;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Holds each read of an expression against the schema: the property must be known and, if it is optional,
/// guarded. CEL's own checker sees neither, as JSON objects are maps to it.
final class ReadCheck {
    private record Path(String text, Place place) {}

    /// Each mistake once, in the order of the text.
    final Set<String> mistakes = new LinkedHashSet<>();

    /// The type of each path that is read, by its dotted name.
    final Map<String, CelType> types = new HashMap<>();

    private final boolean guardsNeeded;

    ReadCheck(boolean guardsNeeded) {
        this.guardsNeeded = guardsNeeded;
    }

    /// `present` holds the paths that are known to exist wherever this node's value matters.
    void visit(CelExpr node, Map<String, Place> variables, Set<String> present) {
        Reads.at(node).ifPresent(read -> path(read.of(), variables).ifPresent(of -> check(read, of, present)));
        List<CelExpr> args = node.callOrDefault().args();
        switch (node.callOrDefault().function()) {
            // Either operand may decide, and the other's error is then ignored.
            case "_&&_", "_||_" -> {
                boolean goesOn = node.call().function().equals("_&&_");
                visit(args.get(0), variables, Sets.union(present, shownBy(args.get(1), goesOn, variables)));
                visit(args.get(1), variables, Sets.union(present, shownBy(args.get(0), goesOn, variables)));
            }
            case "_?_:_" -> {
                visit(args.get(0), variables, present);
                visit(args.get(1), variables, Sets.union(present, shownBy(args.get(0), true, variables)));
                visit(args.get(2), variables, Sets.union(present, shownBy(args.get(0), false, variables)));
            }
            default -> visitChildren(node, variables, present);
        }
    }

    private void visitChildren(CelExpr node, Map<String, Place> variables, Set<String> present) {
        if (node.getKind() != CelExpr.ExprKind.Kind.COMPREHENSION) {
            CelNavigableExpr.fromExpr(node).children().forEach(child -> visit(child.expr(), variables, present));
            return;
        }
        var loop = node.comprehension();
        visit(loop.iterRange(), variables, present);
        visit(loop.accuInit(), variables, present);
        Map<String, Place> inner = new HashMap<>(variables);
        inner.put(
                loop.iterVar(),
                path(loop.iterRange(), variables)
                        .map(range -> range.place().item())
                        .orElse(Place.ANY));
        inner.remove(loop.accuVar());
        visit(loop.loopStep(), inner, present);
        visit(loop.result(), inner, present);
    }

    private void check(Reads.Read read, Path of, Set<String> present) {
        String text = of.text() + "." + read.name();
        if (of.place().properties().contains(read.name())) {
            types.put(text, of.place().property(read.name()).type());
        } else if (of.place().namesAllProperties()) {
            mistakes.add(text + " is unknown."
                    + Typos.nearest(read.name(), of.place().properties()));
        }
        if (guardsNeeded
                && read.kind() == Reads.Kind.VALUE
                && of.place().isOptional(read.name())
                && !present.contains(text)) {
            mistakes.add(text + " is optional: guard it with has(" + text + "), or write " + of.text() + ".?"
                    + read.name() + ".");
        }
    }

    /// The paths that exist if the node has the given value.
    private static Set<String> shownBy(CelExpr node, boolean value, Map<String, Place> variables) {
        var call = node.callOrDefault();
        return switch (call.function()) {
            case "!_" -> shownBy(call.args().get(0), !value, variables);
            case "_&&_", "_||_" -> {
                Set<String> left = shownBy(call.args().get(0), value, variables);
                Set<String> right = shownBy(call.args().get(1), value, variables);
                boolean both = value == call.function().equals("_&&_");
                yield Set.copyOf(both ? Sets.union(left, right) : Sets.intersection(left, right));
            }
            case "hasValue" ->
                value ? tested(call.target().flatMap(Reads::at), Reads.Kind.OPTIONAL, variables) : Set.of();
            default -> value ? tested(Reads.at(node), Reads.Kind.PRESENCE, variables) : Set.of();
        };
    }

    private static Set<String> tested(Optional<Reads.Read> read, Reads.Kind kind, Map<String, Place> variables) {
        return read.filter(test -> test.kind() == kind)
                .flatMap(test -> path(test.of(), variables).map(of -> Set.of(of.text() + "." + test.name())))
                .orElse(Set.of());
    }

    private static Optional<Path> path(CelExpr node, Map<String, Place> variables) {
        String variable = node.identOrDefault().name();
        if (!variable.isEmpty()) {
            return Optional.ofNullable(variables.get(variable)).map(place -> new Path(variable, place));
        }
        return Reads.at(node)
                .filter(read -> read.kind() == Reads.Kind.VALUE)
                .flatMap(read -> path(read.of(), variables)
                        .map(of -> new Path(
                                of.text() + "." + read.name(), of.place().property(read.name()))));
    }
}
