package dev.xokepoint.audit.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import com.google.protobuf.TextFormat;
import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.audit.store.Keys;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Filter;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.ReferenceCode;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordsTest {
    private static Decision decision(String code, String verdict) {
        return Decision.newBuilder()
                .setReferenceCode(code)
                .setVerdict(Verdict.valueOf("VERDICT_" + verdict))
                .build();
    }

    private static Optional<Record> assemble(Entries entries) {
        var records = new Records(Set.of("code"));
        records.add(new Commit(new Commit.Place(Instant.EPOCH, 1), entries));
        return records.record("code");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # committed | refusal | outcome        | shown | shown outcome  | overtaken
            ALLOW       |         | KIND_SUCCEEDED | ALLOW | KIND_SUCCEEDED | false
            ALLOW       |         |                | ALLOW | KIND_UNKNOWN   | false
            DENY        |         |                | DENY  | KIND_NOT_RUN   | false
                        | BLOCK   |                | BLOCK | KIND_NOT_RUN   | false
            ALLOW       | BLOCK   |                | BLOCK | KIND_NOT_RUN   | true
            BLOCK       | BLOCK   |                | BLOCK | KIND_NOT_RUN   | false
            """)
    void aRecordShowsWhatTheAgentWasTold(
            String committed,
            String refusal,
            Outcome.Kind outcome,
            String shown,
            Outcome.Kind shownOutcome,
            boolean overtaken) {
        var entries = Entries.newBuilder().addDecisions(decision("neighbour", "WOULD_DENY"));
        if (committed != null) {
            entries.addDecisions(decision("code", committed));
        }
        if (refusal != null) {
            entries.addRefusals(decision("code", refusal));
        }
        if (outcome != null) {
            entries.addOutcomes(Outcome.newBuilder().setReferenceCode("code").setKind(outcome));
        }

        var found = assemble(entries.build()).orElseThrow();

        assertThat(found.getDecision()).isEqualTo(decision("code", shown));
        assertThat(found.getOutcome().getKind()).isEqualTo(shownOutcome);
        assertThat(found.hasOvertaken()).isEqualTo(overtaken);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # filter                                           | call  | change
            ''                                                 | true  | true
            kind: KIND_CALL                                    | true  | false
            kind: KIND_CHANGE                                  | false | true
            agent: "bot"                                       | true  | false
            kind: KIND_CHANGE agent: "bot" subject: "local/a"  | false | true
            kind: KIND_CHANGE server: "bot"                    | false | false
            kind: KIND_CHANGE verdict: VERDICT_DENY            | false | false
            since_micros: 2                                    | false | false
            """)
    void aFilterSaysWhichKindItFinds(String text, boolean call, boolean change) throws Exception {
        Filter filter = TextFormat.parse(text, Filter.class);
        String code = new ReferenceCode(1).toString();
        var entries = Entries.newBuilder()
                .addDecisions(decision(code, "DENY").toBuilder().setAgent("bot").setTraceId("1".repeat(32)))
                .addChanges(Change.newBuilder()
                        .setReferenceCode(code)
                        .setWho("local/a")
                        .addAgents("bot"))
                .build();

        assertThat(Entry.allOf(new Commit(new Commit.Place(Instant.EPOCH, 1), entries)))
                .extracting(entry -> entry.matches(filter))
                .containsExactly(call, change);
        if (call || change) {
            assertThat(Longs.asList(Keys.of(entries))).containsAll(Longs.asList(Keys.of(filter)));
        }
    }

    @Test
    void ofARepeatedChangeTheFirstCounts() {
        var first =
                Change.newBuilder().setReferenceCode("code").setMeans("apply").build();

        assertThat(assemble(Entries.newBuilder()
                        .addChanges(first)
                        .addChanges(first.toBuilder().setMeans("rewritten"))
                        .build()))
                .contains(Record.newBuilder().setChange(first).build());
    }

    @Test
    void aKeyThatOnlyCollidesFindsNothing() {
        assertThat(assemble(Entries.newBuilder()
                        .addDecisions(decision("other", "ALLOW"))
                        .build()))
                .isEmpty();
    }
}
