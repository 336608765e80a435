package dev.xokepoint.policy.schema;

import dev.cel.common.values.NullValue;
import dev.xokepoint.policy.InvalidArgumentsException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/// Turns JSON into CEL values, refusing what a server might read differently than a condition does.
public final class CelValues {
    private static final long EXACT_AS_DOUBLE = 1L << 53;
    private static final int MAX_SCALE = 1000;
    private static final int MAX_LONG_DIGITS = 19;

    private CelValues() {}

    /// For JSON that has no schema.
    public static Object of(JsonNode value) throws InvalidArgumentsException {
        return of("", value, List.of());
    }

    static Map<String, Object> ofObject(JsonNode object, List<Shape> shapes) throws InvalidArgumentsException {
        Map<String, Object> values = LinkedHashMap.newLinkedHashMap(object.size());
        for (var property : object.properties()) {
            String name = property.getKey();
            values.put(name, of(name, property.getValue(), shapesOf(name, shapes)));
        }
        return values;
    }

    private static Object of(String name, JsonNode value, List<Shape> shapes) throws InvalidArgumentsException {
        return switch (value.getNodeType()) {
            case OBJECT -> ofObject(value, shapes);
            case ARRAY -> {
                List<Shape> members = members(shapes);
                List<Object> items = new ArrayList<>(value.size());
                for (JsonNode item : value) {
                    items.add(of(name, item, members));
                }
                yield items;
            }
            case STRING -> value.stringValue();
            case BOOLEAN -> value.booleanValue();
            case NUMBER -> number(name, value.decimalValue(), shapes);
            case NULL, MISSING, BINARY, POJO -> NullValue.NULL_VALUE;
        };
    }

    /// The schema picks int or double, never the spelling, so an agent cannot pick integer division by
    /// writing 5 for 5.0. A whole number that a double would round stays an int.
    private static Object number(String name, BigDecimal number, List<Shape> shapes) throws InvalidArgumentsException {
        if (number.scale() > MAX_SCALE || number.scale() < -MAX_SCALE) {
            throw new InvalidArgumentsException("argument '" + name + "' holds a number that is out of range");
        }
        BigDecimal whole = number.scale() > 0 ? number.stripTrailingZeros() : number;
        double rounded = number.doubleValue() + 0.0; // CEL orders -0.0 below 0
        if (whole.scale() > 0 && rounded == Math.rint(rounded) && Double.isFinite(rounded)) {
            // Or a condition would see 42 where the server may see 41.
            return number.compareTo(new BigDecimal(rounded)) < 0 ? Math.nextDown(rounded) : Math.nextUp(rounded);
        }
        if (whole.scale() > 0
                || whole.precision() - whole.scale() > MAX_LONG_DIGITS
                || whole.toBigInteger().bitLength() >= Long.SIZE) {
            return rounded;
        }
        long integer = whole.longValue();
        if (integer >= -EXACT_AS_DOUBLE && integer <= EXACT_AS_DOUBLE) {
            for (Shape shape : shapes) {
                if (shape.types.contains("number")) {
                    return (double) integer;
                }
            }
        }
        return integer;
    }

    private static List<Shape> shapesOf(String name, List<Shape> parents) throws InvalidArgumentsException {
        List<Shape> declared = List.of();
        for (Shape parent : parents) {
            Shape shape = parent.properties.get(name);
            if (shape != null) {
                declared = union(declared, shape);
            }
        }
        if (!declared.isEmpty()) {
            return declared;
        }
        for (Shape parent : parents) {
            String twin = parent.folded.get(Shape.fold(name));
            if (twin != null) {
                throw new InvalidArgumentsException("argument '" + name + "' differs only in case from '" + twin + "'");
            }
        }
        return members(parents);
    }

    private static List<Shape> members(List<Shape> parents) {
        List<Shape> members = List.of();
        for (Shape parent : parents) {
            for (Shape member : parent.members) {
                members = union(members, member);
            }
        }
        return members;
    }

    private static List<Shape> union(List<Shape> shapes, Shape more) {
        if (shapes.isEmpty()) {
            return more.alternatives();
        }
        var all = new LinkedHashSet<>(shapes);
        all.addAll(more.alternatives());
        return List.copyOf(all);
    }
}
