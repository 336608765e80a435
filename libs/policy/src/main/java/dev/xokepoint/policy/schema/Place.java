package dev.xokepoint.policy.schema;

import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What a schema says of one value, for checking an expression that reads it.
public final class Place {
    /// A value of which nothing is known.
    public static final Place ANY = new Place(List.of());

    private final List<Shape> roots;

    Place(List<Shape> roots) {
        this.roots = roots;
    }

    private Stream<Shape> shapes() {
        return roots.stream().flatMap(root -> root.alternatives().stream());
    }

    public SortedSet<String> properties() {
        return shapes().flatMap(shape -> shape.properties.keySet().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /// Whether a property that is not among [#properties] must be a slip.
    public boolean namesAllProperties() {
        return shapes().anyMatch(shape -> shape.listsProperties) && shapes().noneMatch(shape -> shape.open);
    }

    public boolean isOptional(String property) {
        return properties().contains(property) && roots.stream().noneMatch(root -> root.required.contains(property));
    }

    public Place property(String name) {
        return new Place(shapes().flatMap(shape -> Stream.ofNullable(shape.properties.get(name)))
                .toList());
    }

    /// A list's items.
    public Place item() {
        return types().equals(Set.of("array"))
                ? new Place(shapes().flatMap(shape -> shape.members.stream()).toList())
                : ANY;
    }

    public CelType type() {
        return types().equals(Set.of("array")) ? ListType.create(item().flatType()) : flatType();
    }

    /// A list of lists could go on for ever.
    private CelType flatType() {
        return switch (String.join(",", types())) {
            case "string" -> SimpleType.STRING;
            case "boolean" -> SimpleType.BOOL;
            case "integer" -> SimpleType.INT;
            case "number" -> SimpleType.DOUBLE;
            case "object" -> MapType.create(SimpleType.STRING, SimpleType.DYN);
            default -> SimpleType.DYN;
        };
    }

    private Set<String> types() {
        return shapes().flatMap(shape -> shape.types.stream()).collect(Collectors.toSet());
    }
}
