package dev.xokepoint.audit.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Trace;
import java.util.HashSet;
import java.util.Set;

/// The numbers by which a commit is found. They are a stored format, and must cover every filter that a
/// search may ever need. A code or a trace is its own 60 bits; any other value is a negative fingerprint.
/// Keys can collide, so a reader checks what it finds.
final class Keys {
    private final Set<Long> keys = new HashSet<>();

    /// Calls of one commit mostly share their agent, server, tool and verdict.
    private final Set<String> terms = new HashSet<>();

    private Keys() {}

    static long[] of(Entries entries) {
        var found = new Keys();
        entries.getDecisionsList().forEach(found::add);
        entries.getRefusalsList().forEach(found::add);
        entries.getOutcomesList().forEach(outcome -> found.addCode(outcome.getReferenceCode()));
        for (String term : found.terms) {
            found.keys.add(Hashing.farmHashFingerprint64()
                            .hashBytes(term.getBytes(UTF_8))
                            .asLong()
                    | Long.MIN_VALUE);
        }
        return found.keys.stream().mapToLong(Long::longValue).toArray();
    }

    private void add(Decision decision) {
        addCode(decision.getReferenceCode());
        keys.add(Trace.key(decision.getTraceId()));
        terms.add("subject " + decision.getSubject());
        terms.add("agent " + decision.getAgent());
        terms.add("server " + decision.getServer());
        terms.add("tool " + decision.getTool());
        terms.add("verdict " + decision.getVerdictValue());
        terms.add("reason " + decision.getReasonValue());
        decision.getResourcesList().forEach(resource -> terms.add("resource " + resource.getId()));
    }

    private void addCode(String code) {
        keys.add(ReferenceCode.parse(code)
                .orElseThrow(() -> new IllegalArgumentException("An entry has no valid reference code"))
                .bits());
    }
}
