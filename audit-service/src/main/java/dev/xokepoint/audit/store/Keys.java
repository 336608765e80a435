package dev.xokepoint.audit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Filter;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Trace;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// The numbers by which a commit is found. They are a stored format. A code or a trace is its own 60 bits, and
/// any other value a negative fingerprint of its term. Keys can collide, so a reader checks what it finds.
public final class Keys {
    /// Begins every term of a change, so that a filter on calls meets none.
    private static final String CHANGE = "change ";

    private final Set<Long> keys = new HashSet<>();

    /// Calls of one commit mostly share their agent, server, tool and verdict.
    private final Set<String> terms = new HashSet<>();

    private Keys() {}

    public static long[] of(Entries entries) {
        var found = new Keys();
        entries.getDecisionsList().forEach(found::add);
        entries.getRefusalsList().forEach(found::add);
        entries.getChangesList().forEach(found::add);
        entries.getOutcomesList().forEach(outcome -> found.keys.add(ofCode(outcome.getReferenceCode())));
        found.terms.forEach(term -> found.keys.add(ofTerm(term)));
        return found.keys.stream().mapToLong(Long::longValue).toArray();
    }

    /// The keys that a commit has if it holds a match.
    public static long[] of(Filter filter) {
        var trace = filter.getTraceId().isEmpty() ? LongStream.empty() : LongStream.of(Trace.key(filter.getTraceId()));
        return LongStream.concat(trace, terms(filter).stream().mapToLong(Keys::ofTerm))
                .toArray();
    }

    public static boolean matches(Decision decision, Filter filter) {
        return filter.getKind() != Filter.Kind.KIND_CHANGE
                && fits(filter.getSubject(), decision.getSubject())
                && fits(filter.getAgent(), decision.getAgent())
                && fits(filter.getServer(), decision.getServer())
                && fits(filter.getTool(), decision.getTool())
                && fits(filter.getTraceId(), decision.getTraceId())
                && (filter.getVerdictValue() == 0 || filter.getVerdictValue() == decision.getVerdictValue())
                && (filter.getReasonValue() == 0 || filter.getReasonValue() == decision.getReasonValue())
                && (filter.getResource().isEmpty()
                        || decision.getResourcesList().stream()
                                .anyMatch(resource -> resource.getId().equals(filter.getResource())));
    }

    private static boolean fits(String wanted, String value) {
        return wanted.isEmpty() || wanted.equals(value);
    }

    public static boolean matches(Change change, Filter filter) {
        var found = new Keys();
        found.add(change);
        return filter.getKind() != Filter.Kind.KIND_CALL
                && filter.getTraceId().isEmpty()
                && found.terms.containsAll(terms(filter));
    }

    public static long ofCode(String code) {
        return ReferenceCode.parse(code)
                .orElseThrow(() -> new IllegalArgumentException("An entry has no valid reference code"))
                .bits();
    }

    private static long ofTerm(String term) {
        return Hashing.farmHashFingerprint64().hashBytes(term.getBytes(UTF_8)).asLong() | Long.MIN_VALUE;
    }

    private void add(Decision decision) {
        keys.add(ofCode(decision.getReferenceCode()));
        keys.add(Trace.key(decision.getTraceId()));
        terms.add("subject " + decision.getSubject());
        terms.add("agent " + decision.getAgent());
        terms.add("server " + decision.getServer());
        terms.add("tool " + decision.getTool());
        terms.add("verdict " + decision.getVerdictValue());
        terms.add("reason " + decision.getReasonValue());
        decision.getResourcesList().forEach(resource -> terms.add("resource " + resource.getId()));
    }

    private void add(Change change) {
        keys.add(ofCode(change.getReferenceCode()));
        terms.add(CHANGE);
        terms.add(CHANGE + "subject " + change.getWho());
        change.getAgentsList().forEach(agent -> terms.add(CHANGE + "agent " + agent));
        change.getServersList().forEach(server -> terms.add(CHANGE + "server " + server));
    }

    private static Set<String> terms(Filter filter) {
        Set<String> terms = new HashSet<>();
        Stream.of(
                        term("subject ", filter.getSubject()),
                        term("agent ", filter.getAgent()),
                        term("server ", filter.getServer()),
                        term("tool ", filter.getTool()),
                        term(
                                "verdict ",
                                filter.getVerdictValue() == 0 ? "" : Integer.toString(filter.getVerdictValue())),
                        term("reason ", filter.getReasonValue() == 0 ? "" : Integer.toString(filter.getReasonValue())),
                        term("resource ", filter.getResource()))
                .forEach(terms::addAll);
        return filter.getKind() == Filter.Kind.KIND_CHANGE
                ? Stream.concat(Stream.of(""), terms.stream())
                        .map(CHANGE::concat)
                        .collect(Collectors.toSet())
                : terms;
    }

    private static Set<String> term(String kind, String value) {
        return value.isEmpty() ? Set.of() : Set.of(kind + value);
    }
}
