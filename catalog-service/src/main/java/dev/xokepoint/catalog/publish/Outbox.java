package dev.xokepoint.catalog.publish;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.records.Micros;
import dev.xokepoint.records.ReferenceCode;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/// What administrators did that the trail does not have yet. An entry is added in the transaction that does the
/// thing, so an outage of the audit service neither stops a change nor loses its record.
public final class Outbox {
    private static final int PAGE = 100;

    private final Handle database;

    Outbox(Handle database) {
        this.database = database;
    }

    public void add(Author author, Instant time, Change.Builder change) {
        change.setReferenceCode(ReferenceCode.mint().toString())
                .setTimeMicros(Micros.of(time))
                .setWho(author.who())
                .setMeans(author.means());
        database.execute(
                "insert into outbox (code, entry) values (?, ?)",
                change.getReferenceCode(),
                change.build().toByteArray());
    }

    /// The oldest entries.
    public List<Change> next() {
        return database.select("select entry from outbox order by id limit ?", PAGE)
                .map((row, _) -> parse(row.getBytes(1)))
                .list();
    }

    public void remove(List<Change> delivered) {
        database.createUpdate("delete from outbox where code in (<codes>)")
                .bindList(
                        "codes",
                        delivered.stream().map(Change::getReferenceCode).toList())
                .execute();
    }

    private static Change parse(byte[] entry) {
        try {
            return Change.parseFrom(entry);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("The outbox holds a damaged entry", e);
        }
    }
}
