package dev.xokepoint.audit.chain;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.records.ReferenceCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class VerificationTest {
    private record Row(Link link, ByteString seal) {}

    private final Seals seals = new Seals("key");
    private final List<Row> rows = new ArrayList<>();
    private final List<Checkpoint> checkpoints = new ArrayList<>();

    /// Commit n holds the records 10n, 10n + 1 and 10n + 2.
    VerificationTest() {
        ByteString previous = ByteString.EMPTY;
        for (int n = 1; n <= 4; n++) {
            ByteString entries = entries(decision(10 * n), decision(10 * n + 1), decision(10 * n + 2));
            var link = new Link(new UUID(1, 1), n, n, previous, ByteString.EMPTY, entries, Marks.of(entries));
            previous = seals.of(link);
            rows.add(new Row(link, previous));
        }
        checkpoints.add(seals.sign(Checkpoints.at(rows.getLast().link(), previous)));
    }

    private static String code(int record) {
        return new ReferenceCode(record).toString();
    }

    private static Decision decision(int record) {
        return Decision.newBuilder()
                .setReferenceCode(code(record))
                .setSubject("local/ann")
                .build();
    }

    private static ByteString entries(Decision... decisions) {
        return Entries.newBuilder().addAllDecisions(List.of(decisions)).build().toByteString();
    }

    private void rewriteSecond(ByteString entries, ByteString marks) {
        Link was = rows.get(1).link();
        rows.set(
                1,
                new Row(
                        new Link(was.writer(), 2, 2, was.previous(), was.keys(), entries, marks),
                        rows.get(1).seal()));
    }

    private void rewriteSecond(Decision... decisions) {
        rewriteSecond(entries(decisions), rows.get(1).link().marks());
    }

    private List<String> findings() {
        var verification = new Verification(seals, checkpoints);
        rows.forEach(row -> verification.next(row.link(), row.seal()));
        return verification.end().getFindingsList().stream()
                .map(finding ->
                        Words.of(finding.getKind()) + " " + finding.getReferenceCodesList() + " " + finding.getDetail())
                .toList();
    }

    @Test
    void anUntouchedTrailVerifies() {
        assertThat(findings()).isEmpty();
    }

    @Test
    void anEditedRecordIsNamed() {
        rewriteSecond(
                decision(20), decision(21).toBuilder().setSubject("local/bob").build(), decision(22));

        assertThat(findings()).singleElement().asString().startsWith("edited [" + code(21) + "]");
    }

    @Test
    void aRemovedRecordIsNamed() {
        rewriteSecond(decision(20), decision(22));

        assertThat(findings()).singleElement().asString().startsWith("removed [" + code(21) + "]");
    }

    @Test
    void rewritingTheMarksTooHidesNothing() {
        ByteString fewer = entries(decision(20), decision(22));
        rewriteSecond(fewer, Marks.of(fewer));

        assertThat(findings()).singleElement().asString().contains("The seal does not fit");
    }

    @Test
    void reorderingIsFoundWithinACommitAndBetweenThem() {
        rewriteSecond(decision(21), decision(20), decision(22));
        Collections.swap(rows, 2, 3);

        assertThat(findings())
                .filteredOn(finding -> finding.startsWith("reordered"))
                .hasSize(2);
    }

    @Test
    void aRemovedCommitIsNamedByItsNeighboursAndACutTailByItsCheckpoint() {
        rows.remove(3);
        rows.remove(1);

        assertThat(findings())
                .satisfiesExactly(
                        gap -> assertThat(gap).contains("missing after " + code(12) + " and before " + code(30)),
                        tail -> assertThat(tail).contains("missing after " + code(32) + " and before the checkpoint"));
    }

    @Test
    void onlyASignedPruningExcusesAMissingStart() {
        Row first = rows.removeFirst();
        var pruning = Checkpoints.at(first.link(), first.seal());
        checkpoints.add(seals.sign(pruning).toBuilder().setPruned(true).build());
        assertThat(findings()).hasSize(2);

        checkpoints.set(1, seals.sign(pruning.setPruned(true)));
        assertThat(findings()).isEmpty();
    }

    @Test
    void anyChangedByteIsFound() {
        var random = new Random(6);
        Link was = rows.get(1).link();
        for (int i = 0; i < 500; i++) {
            byte[] bytes = was.entries().toByteArray();
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
            rewriteSecond(ByteString.copyFrom(bytes), was.marks());

            assertThat(findings()).isNotEmpty();
        }
    }
}
