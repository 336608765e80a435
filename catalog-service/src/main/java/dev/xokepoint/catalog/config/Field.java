package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.Hints.quote;

import dev.xokepoint.kit.Typos;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/// A place in a [Document], which may hold nothing. Asking for the wrong shape notes a mistake there and
/// gives an empty answer, so that reading goes on to the next mistake.
public final class Field {
    private final Document document;
    private final String label;
    private final @Nullable Node node;

    /// Where its mistakes are reported: the parent, if the field is absent.
    private final Node place;

    Field(Document document, String label, @Nullable Node node, Node place) {
        this.document = document;
        this.label = label;
        this.node = node;
        this.place = place;
        document.visit();
    }

    String label() {
        return label;
    }

    @Nullable
    Node node() {
        return node;
    }

    public int line() {
        return place.getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
    }

    public void mistake(String message) {
        document.mistake(place, message);
    }

    public boolean isPresent() {
        return node != null;
    }

    public boolean isMap() {
        return node instanceof MappingNode;
    }

    boolean is(String text) {
        return node instanceof ScalarNode scalar && scalar.getValue().equals(text);
    }

    /// Checks that this is a map of `known` keys. `unsupported` are keys of the format that this release cannot
    /// enforce.
    public boolean has(List<String> known) {
        if (node instanceof MappingNode) {
            keys().forEach((key, entry) -> {
                if (!known.contains(key)) {
                    String hint = Typos.nearest(key, known);
                    document.mistake(
                            entry.getKeyNode(),
                            "Unknown key " + quote(key) + "."
                                    + (hint.isEmpty() ? " The keys here are " + String.join(", ", known) + "." : hint));
                }
            });
        } else if (node != null) {
            mistake(label + " must be a map with the keys " + String.join(", ", known) + ".");
        }
        return isMap();
    }

    public Field get(String key) {
        List<NodeTuple> entries = node instanceof MappingNode map ? map.getValue() : List.of();
        return entries.stream()
                .filter(entry -> entry.getKeyNode() instanceof ScalarNode name
                        && name.getValue().equals(key))
                .findFirst()
                .map(entry -> child(quote(key), entry.getValueNode()))
                .orElseGet(() -> new Field(document, quote(key), null, place));
    }

    /// Follows keys and indexes as far as they lead.
    Field at(List<Object> path) {
        Field field = this;
        for (Object step : path) {
            if (step instanceof String key) {
                field = field.get(key);
            } else if (step instanceof Integer index
                    && field.node instanceof SequenceNode list
                    && index < list.getValue().size()) {
                field = child(label, list.getValue().get(index));
            }
        }
        return field;
    }

    /// A map whose keys the author chooses.
    public Map<String, Field> entries() {
        Map<String, Field> entries = new LinkedHashMap<>();
        keys().forEach((key, entry) -> entries.put(key, child(quote(key), entry.getValueNode())));
        if (!isMap() && !isEmpty()) {
            mistake(label + " must be a map.");
        }
        return entries;
    }

    public List<Field> list() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(entry -> child("An entry of " + label, entry))
                    .toList();
        }
        if (!isEmpty()) {
            mistake(label + " must be a list, such as [a, b].");
        }
        return List.of();
    }

    List<String> texts() {
        return list().stream().flatMap(entry -> entry.text().stream()).toList();
    }

    /// Any scalar, as it was typed: `007` is not a number.
    public Optional<String> text() {
        if (node instanceof ScalarNode scalar && !isEmpty()) {
            return Optional.of(scalar.getValue());
        }
        mistake(label + (node == null ? " is missing." : isEmpty() ? " has no value." : " must be text."));
        return Optional.empty();
    }

    /// Empty if the field is absent, or `check` finds fault with it.
    public Optional<String> optional(Function<String, Optional<String>> check) {
        Optional<String> text = node == null ? Optional.empty() : text();
        Optional<String> fault = text.flatMap(check);
        fault.ifPresent(this::mistake);
        return fault.isEmpty() ? text : Optional.empty();
    }

    public Optional<Boolean> flag() {
        return optional(text -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
                        ? Optional.empty()
                        : Optional.of(label + " must be true or false, not " + quote(text) + "."))
                .map(Boolean::parseBoolean);
    }

    public boolean isEmpty() {
        return node == null || node.getTag().equals(Tag.NULL);
    }

    boolean holdsNothing() {
        return isEmpty()
                || (node instanceof SequenceNode list && list.getValue().isEmpty());
    }

    private Map<String, NodeTuple> keys() {
        Map<String, NodeTuple> keys = new LinkedHashMap<>();
        for (NodeTuple entry : node instanceof MappingNode map ? map.getValue() : List.<NodeTuple>of()) {
            child("A key", entry.getKeyNode()).text().ifPresent(key -> {
                if (keys.putIfAbsent(key, entry) != null) {
                    document.mistake(entry.getKeyNode(), "The key " + quote(key) + " is given twice.");
                }
            });
        }
        return keys;
    }

    private Field child(String name, Node value) {
        // YAML takes `!a || b` for the text `|| b` with a tag, which would drop a negation unseen.
        if (!value.getTag().getValue().startsWith(Tag.PREFIX) || document.startsWithTag(value)) {
            document.mistake(value, name + " starts with '!', so it needs quotes.");
        }
        return new Field(document, name, value, value);
    }
}
