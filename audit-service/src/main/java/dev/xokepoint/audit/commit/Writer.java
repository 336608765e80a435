package dev.xokepoint.audit.commit;

import com.google.protobuf.ByteString;
import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.audit.store.Keys;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import dev.xokepoint.proto.audit.v1.Entries;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Commits entries on a thread of its own. Whatever arrives during one commit shares the next.
public final class Writer implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Writer.class);
    private static final int MAX_COMMIT_BYTES = 8 << 20;
    /// More than a page, since a small row would still find room on a full disk.
    private static final Entries TRIAL = Entries.newBuilder()
            .setFiller(ByteString.copyFrom(new byte[32 << 10]))
            .build();

    private record Write(Entries entries, BooleanSupplier abandoned, CompletableFuture<Boolean> durable) {}

    private final BlockingQueue<Write> queue = new LinkedBlockingQueue<>();
    private final Commits commits;
    private final Consumer<Checkpoint> onCommit;
    private final Thread thread =
            Thread.ofPlatform().name("audit-writer").daemon().unstarted(this::run);
    private volatile boolean failing;

    private Writer(Commits commits, Consumer<Checkpoint> onCommit) {
        this.commits = commits;
        this.onCommit = onCommit;
    }

    public static Writer start(DataSource database, Seals seals, InstantSource clock, Consumer<Checkpoint> onCommit) {
        var writer = new Writer(new Commits(database, seals, clock), onCommit);
        writer.thread.start();
        return writer;
    }

    /// Completes once the entries are durable. They are dropped if `abandoned` by their turn, so that an
    /// outage leaves no backlog of decisions that were already blocked.
    public CompletableFuture<Boolean> write(Entries entries, BooleanSupplier abandoned) {
        var durable = new CompletableFuture<Boolean>();
        queue.add(new Write(entries, abandoned, durable));
        return durable;
    }

    /// Fails while commits do. After a failure it tries one of its own, because calls may have been sent elsewhere.
    public CompletableFuture<Boolean> probe() {
        return failing ? write(TRIAL, () -> false) : CompletableFuture.completedFuture(true);
    }

    private void run() {
        try (commits) {
            while (true) {
                commit(gather());
            }
        } catch (InterruptedException closed) {
            queue.forEach(write -> write.durable().cancel(false));
        }
    }

    private List<Write> gather() throws InterruptedException {
        List<Write> writes = new ArrayList<>();
        long bytes = 0;
        for (Write write = queue.take(); write != null; write = bytes < MAX_COMMIT_BYTES ? queue.poll() : null) {
            if (write.abandoned().getAsBoolean()) {
                write.durable().cancel(false);
            } else {
                writes.add(write);
                bytes += write.entries().getSerializedSize();
            }
        }
        return writes;
    }

    private void commit(List<Write> writes) {
        var all = Entries.newBuilder();
        List<long[]> keys = new ArrayList<>();
        for (Write write : writes) {
            try {
                keys.add(Keys.of(write.entries()));
                all.mergeFrom(write.entries());
            } catch (RuntimeException malformed) {
                write.durable().completeExceptionally(malformed);
            }
        }
        if (keys.isEmpty()) {
            return;
        }
        try {
            onCommit.accept(commits.insert(
                    keys.stream().flatMapToLong(Arrays::stream).toArray(),
                    all.build().toByteArray()));
        } catch (SQLException | RuntimeException e) {
            if (!failing) {
                log.warn("Cannot commit records, so calls are blocked: {}", Words.of(e));
            }
            failing = true;
            writes.forEach(write -> write.durable().completeExceptionally(e));
            return;
        }
        if (failing) {
            log.info("Records are being committed again");
        }
        failing = false;
        writes.forEach(write -> write.durable().complete(true));
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
