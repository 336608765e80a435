package dev.xokepoint.audit.chain;

import com.google.protobuf.ByteString;
import dev.xokepoint.audit.chain.Marks.Mark;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import dev.xokepoint.proto.audit.v1.Finding;
import dev.xokepoint.proto.audit.v1.Finding.Kind;
import dev.xokepoint.proto.audit.v1.VerifyResponse;
import dev.xokepoint.records.Micros;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/// Follows every writer's chain from its start, or from where retention cut it, to its last checkpoint or beyond.
public final class Verification {
    private static final int MAX_FINDINGS = 1000;
    private static final int MAX_CODES = 100;

    /// `code` is that of the commit's last entry, by which a gap after it is named.
    private record Head(long number, ByteString seal, String code) {}

    private static final Head START = new Head(0, ByteString.EMPTY, "");

    private final Seals seals;
    private final Map<String, Head> heads = new HashMap<>();
    private final List<Checkpoint> reached = new ArrayList<>();
    private final VerifyResponse.Builder report = VerifyResponse.newBuilder();

    Verification(Seals seals, List<Checkpoint> checkpoints) {
        this.seals = seals;
        for (Checkpoint checkpoint : checkpoints) {
            if (!seals.signed(checkpoint)) {
                note(
                        Kind.KIND_FORGED,
                        List.of(),
                        "A checkpoint of writer " + checkpoint.getWriter() + " is not signed with this key.");
            } else if (checkpoint.getPruned()) {
                heads.merge(
                        checkpoint.getWriter(),
                        new Head(checkpoint.getNumber(), checkpoint.getSeal(), ""),
                        (one, other) -> one.number() > other.number() ? one : other);
            } else {
                reached.add(checkpoint);
            }
        }
    }

    /// `exported` are checkpoints that were kept outside the database.
    public static VerifyResponse run(Connection database, Seals seals, List<Checkpoint> exported) throws SQLException {
        List<Checkpoint> checkpoints = new ArrayList<>(Checkpoints.all(database));
        checkpoints.addAll(exported);
        var verification = new Verification(seals, checkpoints);
        Chains.read(database, OffsetDateTime.MIN, OffsetDateTime.MAX, verification::next);
        return verification.end();
    }

    void next(Link link, ByteString seal) {
        List<Mark> marks = Marks.stored(link.marks());
        List<String> codes = codes(marks, _ -> true);
        Instant time = Micros.instant(link.timeMicros());
        report.setCommits(report.getCommits() + 1).setEntries(report.getEntries() + marks.size());
        Head head = heads.getOrDefault(link.writer().toString(), START);
        boolean intact = seals.of(link).equals(seal);
        if (!intact) {
            explain(marks, Marks.computed(link.entries()), time);
        }
        if (link.number() <= head.number()) {
            note(Kind.KIND_REORDERED, codes, "The commit of " + time + " is out of its order, or there twice.");
            return;
        }
        if (link.number() > head.number() + 1) {
            missing(
                    link.number() - head.number() - 1,
                    head,
                    codes.isEmpty() ? "the commit of " + time : codes.getFirst());
        } else if (intact && !link.previous().equals(head.seal())) {
            note(
                    Kind.KIND_EDITED,
                    head.code().isEmpty() ? List.of() : List.of(head.code()),
                    "The commit before that of " + time + " was replaced.");
        }
        heads.put(link.writer().toString(), new Head(link.number(), seal, codes.isEmpty() ? "" : codes.getLast()));
    }

    /// The marks may have been changed too. Then all that is known is the commit.
    private void explain(List<Mark> stored, List<Mark> found, Instant time) {
        String where = " the commit of " + time + ".";
        List<String> present = codes(found, _ -> true);
        Set<String> stillThere = Set.copyOf(present);
        Set<Mark> unchanged = Set.copyOf(stored);
        List<String> removed =
                codes(stored, mark -> !stillThere.contains(mark.code().toString()));
        List<String> edited = codes(found, mark -> !unchanged.contains(mark));
        if (!removed.isEmpty()) {
            note(Kind.KIND_REMOVED, removed, "Removed from" + where);
        }
        if (!edited.isEmpty()) {
            note(Kind.KIND_EDITED, edited, "Changed in, or added to," + where);
        }
        if (removed.isEmpty() && edited.isEmpty()) {
            note(
                    stored.equals(found) ? Kind.KIND_EDITED : Kind.KIND_REORDERED,
                    present,
                    (stored.equals(found) ? "The seal does not fit" : "Moved within") + where);
        }
    }

    VerifyResponse end() {
        for (Checkpoint checkpoint : reached) {
            Head head = heads.getOrDefault(checkpoint.getWriter(), START);
            if (checkpoint.getNumber() > head.number()) {
                missing(
                        checkpoint.getNumber() - head.number(),
                        head,
                        "the checkpoint of " + Micros.instant(checkpoint.getTimeMicros()));
                heads.put(checkpoint.getWriter(), new Head(checkpoint.getNumber(), checkpoint.getSeal(), ""));
            }
        }
        return report.build();
    }

    /// What is gone cannot be named, so its neighbours are.
    private void missing(long count, Head last, String next) {
        String gone = count == 1 ? "A commit is missing" : count + " commits are missing";
        note(
                Kind.KIND_REMOVED,
                List.of(),
                gone + (last.code().isEmpty() ? "" : " after " + last.code() + " and") + " before " + next + ".");
    }

    private static List<String> codes(List<Mark> marks, Predicate<Mark> which) {
        return marks.stream().filter(which).map(mark -> mark.code().toString()).toList();
    }

    private void note(Kind kind, List<String> codes, String detail) {
        report.setFindingsInAll(report.getFindingsInAll() + 1);
        if (report.getFindingsCount() < MAX_FINDINGS) {
            report.addFindings(Finding.newBuilder()
                    .setKind(kind)
                    .addAllReferenceCodes(
                            codes.stream().distinct().limit(MAX_CODES).toList())
                    .setDetail(detail));
        }
    }
}
