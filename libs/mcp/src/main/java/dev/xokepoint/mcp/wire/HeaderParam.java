package dev.xokepoint.mcp.wire;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An argument that its schema marks with `x-mcp-header`, so that it is repeated in a header.
///
/// @param header the whole name, such as `Mcp-Param-City`
/// @param path the properties that lead to the argument
public record HeaderParam(String header, List<String> path) {
    /// The header's value for these arguments, or null if they call for no header.
    public @Nullable String valueFor(Value arguments) {
        Value argument = find(arguments);
        if (!argument.isSet()) {
            return null;
        }
        Long whole = argument.isNumber() ? wholeNumber(argument.json()) : null;
        return whole != null ? whole.toString() : HeaderText.encode(textOf(argument));
    }

    /// Whether a header that came, or its absence, says what the arguments say.
    public boolean agrees(@Nullable String value, Value arguments) {
        Value argument = find(arguments);
        if (value == null || !argument.isSet()) {
            return value == null && !argument.isSet();
        }
        String said = HeaderText.decode(value);
        Long whole = argument.isNumber() ? wholeNumber(argument.json()) : null;
        return said != null && (whole != null ? whole.equals(wholeNumber(said)) : said.equals(textOf(argument)));
    }

    private Value find(Value arguments) {
        Value value = arguments;
        for (String property : path) {
            value = value.get(property);
        }
        return value;
    }

    private static String textOf(Value argument) {
        return argument.isString() ? argument.text() : argument.json();
    }

    private static @Nullable Long wholeNumber(String number) {
        try {
            return new BigDecimal(number).longValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            return null;
        }
    }
}
