package dev.xokepoint.catalog.explain;

import static dev.xokepoint.catalog.refusal.Hints.quote;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.kit.Typos;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Cursor;
import dev.xokepoint.proto.audit.v1.Filter;
import dev.xokepoint.proto.audit.v1.ListProblemsRequest;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.SearchRequest;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Micros;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/// Reads a search as people type it. A slip is refused, since it would otherwise look like "nothing happened".
public final class Query {
    static final int MAX_PAGE = 1000;

    private static final List<String> OF_CALLS =
            List.of("subject", "agent", "server", "tool", "resource", "verdict", "reason", "trace", "since");
    private static final List<String> OF_SEARCH = Stream.concat(OF_CALLS.stream(), Stream.of("kind", "limit", "after"))
            .toList();
    private static final List<String> OF_PROBLEMS = List.of("agent", "server", "verdict", "since", "limit");
    private static final int DEFAULT_PAGE = 50;

    private Query() {}

    static SearchRequest of(Map<String, String> parameters) {
        return read(parameters, OF_SEARCH);
    }

    static Filter filter(Map<String, String> parameters) {
        return read(parameters, OF_CALLS).getFilter();
    }

    static ListProblemsRequest problems(Map<String, String> parameters) {
        SearchRequest typed = read(parameters, OF_PROBLEMS);
        return ListProblemsRequest.newBuilder()
                .setAgent(typed.getFilter().getAgent())
                .setServer(typed.getFilter().getServer())
                .setVerdict(typed.getFilter().getVerdict())
                .setSinceMicros(typed.getFilter().getSinceMicros())
                .setLimit(typed.getPageSize())
                .build();
    }

    private static SearchRequest read(Map<String, String> parameters, List<String> known) {
        var request = SearchRequest.newBuilder().setPageSize(DEFAULT_PAGE);
        var filter = request.getFilterBuilder();
        parameters.forEach((name, value) -> {
            if (!known.contains(name)) {
                throw INVALID.because("There is no filter " + quote(name) + "." + Typos.nearest(name, known));
            }
            if (value.isEmpty()) {
                throw INVALID.because(quote(name) + " has no value.");
            }
            switch (name) {
                case "subject" -> filter.setSubject(Spelling.qualified(value));
                case "agent" -> filter.setAgent(value);
                case "server" -> filter.setServer(value);
                case "tool" -> filter.setTool(value);
                case "resource" -> filter.setResource(value);
                case "verdict" -> filter.setVerdict(word(name, value, Verdict.values()));
                case "reason" -> filter.setReason(word(name, value, Reason.values()));
                case "kind" -> filter.setKind(word(name, value, Filter.Kind.values()));
                case "trace" ->
                    filter.setTraceId(matching(value, "\\p{XDigit}{32}", "a trace id of 32 hexadecimal digits")
                            .toLowerCase(Locale.ROOT));
                case "since" -> filter.setSinceMicros(since(value));
                case "limit" ->
                    request.setPageSize(
                            Integer.parseInt(matching(value, "[1-9][0-9]{0,2}|1000", "a limit from 1 to 1000")));
                default -> request.setAfter(cursor(value));
            }
        });
        return request.build();
    }

    /// What a filter can be set to.
    public static List<String> words(Enum<?>[] values) {
        return known(values).stream().map(Words::of).toList();
    }

    private static <E extends Enum<?>> List<E> known(E[] values) {
        return Stream.of(values)
                .filter(value -> !value.name().matches("UNRECOGNIZED|.*_UNSPECIFIED"))
                .toList();
    }

    private static <E extends Enum<E>> E word(String what, String typed, E[] values) {
        List<E> known = known(values);
        List<String> words = words(values);
        int index = words.indexOf(typed.toLowerCase(Locale.ROOT).replace('-', '_'));
        if (index < 0) {
            String hint = Typos.nearest(typed, words);
            throw INVALID.because(quote(typed) + " is no " + what + "."
                    + (hint.isEmpty() ? " They are: " + String.join(", ", words) + "." : hint));
        }
        return known.get(index);
    }

    private static String matching(String text, String pattern, String what) {
        if (!text.matches(pattern)) {
            throw INVALID.because(quote(text) + " is not " + what + ".");
        }
        return text;
    }

    private static long since(String time) {
        Spelling.time(time).ifPresent(fault -> {
            throw INVALID.because(fault);
        });
        return Micros.of(Spelling.instant(time));
    }

    static String spell(Cursor cursor) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(cursor.toByteArray());
    }

    private static Cursor cursor(String text) {
        try {
            return Cursor.parseFrom(Base64.getUrlDecoder().decode(text));
        } catch (IllegalArgumentException | InvalidProtocolBufferException e) {
            throw INVALID.because("\"after\" must be the \"next\" of an earlier page.");
        }
    }
}
