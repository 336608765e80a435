package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/// A text in YAML or JSON, and the mistakes that are found while it is read.
public final class Document {
    private static final int MAX_MISTAKES = 1_000;
    private static final int BASE_VISITS = 1_000_000;
    private static final int VISITS_A_CHARACTER = 4;
    private static final Pattern INDENT = Pattern.compile("(?md)^[ \\t]+");

    private final String what;
    private final String text;
    private final Set<Mistake> mistakes = new LinkedHashSet<>();

    /// Aliases could make a small text endless.
    private long visitsLeft;

    /// `what` names the text at the start of a sentence.
    public Document(String what, String text) {
        this.what = what;
        String bare = text.startsWith("\uFEFF") ? text.substring(1) : text;
        // JSON may be indented with tabs, which the YAML parser refuses even between braces.
        this.text = bare.stripLeading().startsWith("{")
                ? INDENT.matcher(bare).replaceAll(indent -> indent.group().replace('\t', ' '))
                : bare;
        visitsLeft = BASE_VISITS + (long) VISITS_A_CHARACTER * text.length();
    }

    public Field root() {
        var settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                // In small pieces, a long value would take quadratic time.
                .setBufferSize(text.length() + 1)
                .setCodePointLimit(Integer.MAX_VALUE)
                .setMaxAliasesForCollections(Integer.MAX_VALUE)
                .build();
        try {
            Node root = new Compose(settings)
                    .composeString(text)
                    .orElseThrow(() -> fatal(Optional.empty(), what + " is empty."));
            return new Field(this, what, root, root);
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ";
            throw fatal(
                    e.getProblemMark(),
                    "This is not valid YAML or JSON: " + context + e.getProblem() + "." + noBreakSpace());
        } catch (YamlEngineException e) {
            throw fatal(Optional.empty(), "This is not valid YAML or JSON: " + e.getMessage() + ".");
        } catch (StackOverflowError e) {
            throw fatal(Optional.empty(), what + " is nested too deeply.");
        }
    }

    /// Text copied from a web page has them, and they look like the spaces that YAML needs.
    private String noBreakSpace() {
        int first = text.indexOf('\u00a0');
        return first < 0
                ? ""
                : " Line " + text.substring(0, first + 1).lines().count()
                        + " has a no-break space (U+00A0), which may be the cause.";
    }

    /// The bare tag of `! a` leaves no trace in the tree, except that its node starts at the `!`.
    boolean startsWithTag(Node node) {
        return node instanceof ScalarNode
                && node.getStartMark()
                        .filter(mark -> mark.getPointer() < mark.getBuffer().length)
                        .filter(mark -> mark.getBuffer()[mark.getPointer()] == '!')
                        .isPresent();
    }

    void visit() {
        if (--visitsLeft < 0) {
            throw fatal(Optional.empty(), what + " repeats too much through aliases.");
        }
    }

    void mistake(Node place, String message) {
        mistakes.add(at(place.getStartMark(), message));
        if (mistakes.size() == MAX_MISTAKES) {
            requireNoMistake();
        }
    }

    /// In the order of the text.
    List<Mistake> mistakes() {
        return mistakes.stream()
                .sorted(Comparator.comparingInt((Mistake mistake) -> Objects.requireNonNullElse(mistake.line(), 0))
                        .thenComparingInt(mistake -> Objects.requireNonNullElse(mistake.column(), 0)))
                .toList();
    }

    public void requireNoMistake() {
        if (!mistakes.isEmpty()) {
            throw RefusedException.invalid(what, mistakes());
        }
    }

    private RefusedException fatal(Optional<Mark> place, String message) {
        return RefusedException.invalid(what, List.of(at(place, message)));
    }

    private static Mistake at(Optional<Mark> place, String message) {
        return place.map(mark -> new Mistake(mark.getLine() + 1, mark.getColumn() + 1, message))
                .orElseGet(() -> new Mistake(null, null, message));
    }
}
