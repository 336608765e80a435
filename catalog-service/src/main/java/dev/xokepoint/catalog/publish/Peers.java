package dev.xokepoint.catalog.publish;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/// Lets a change wait for the followers of the other catalogs too. Each catalog hears of changes through PostgreSQL,
/// and holds a shared lock whose key is the serial that its followers have confirmed. A lock ends with its
/// connection, so nobody waits for a catalog that died.
public final class Peers {
    private static final String CHANNEL = "xokepoint_catalog";
    /// Sets these keys apart from other locks. Serials stay below it for two thousand years.
    private static final long TAG = 1L << 56;
    /// In case a notice is lost.
    private static final int LOOK_MILLIS = 250;
    private static final Duration GLANCE = Duration.ofMillis(2);

    private final Jdbi pool;
    private final Jdbi unpooled;
    private final Live live;
    private final Followers followers;
    private @Nullable Handle connection;
    private volatile int backend;
    private long held;
    private long heard;

    public Peers(Jdbi pool, DataSource unpooled, Live live, Followers followers) {
        this.unpooled = Jdbi.create(unpooled);
        this.pool = pool;
        this.live = live;
        this.followers = followers;
    }

    /// Learns of any change, and returns when there may be another. It and [#leave] are for one thread.
    void keepUp() {
        try {
            Handle open = connection == null ? listen() : connection;
            var notices = open.getConnection().unwrap(PGConnection.class);
            long serial = live.catchUp();
            long deadline = System.nanoTime() + Followers.PATIENCE.toNanos();
            // A follower that is frozen is not waited for again, and the next change is not kept from the others.
            boolean awaited = serial > heard;
            heard = serial;
            while (hold(open, Math.min(serial, followers.slowest())) < serial
                    && awaited
                    && System.nanoTime() - deadline < 0) {
                if (notices.getNotifications((int) GLANCE.toMillis()).length > 0) {
                    return;
                }
            }
            notices.getNotifications(LOOK_MILLIS);
        } catch (SQLException e) {
            leave();
            throw new ConnectionException(e);
        } catch (RuntimeException e) {
            leave();
            throw e;
        }
    }

    private Handle listen() {
        Handle open = unpooled.open();
        connection = open;
        held = -1;
        open.execute("listen " + CHANNEL);
        backend = open.select("select pg_backend_pid()").mapTo(int.class).one();
        return open;
    }

    private long hold(Handle open, long serial) {
        if (serial != held) {
            open.execute("select pg_advisory_lock_shared(?)", TAG + serial);
            if (held >= 0) {
                open.execute("select pg_advisory_unlock_shared(?)", TAG + held);
            }
            held = serial;
        }
        return serial;
    }

    /// Returns once every follower of every catalog uses the live snapshot, or patience has run out. The fence stops
    /// those that lag.
    void awaitConfirmations() {
        long deadline = System.nanoTime() + Followers.PATIENCE.toNanos();
        long serial = live.serial();
        var ours = followers.confirmations();
        try {
            pool.useHandle(database -> database.execute("notify " + CHANNEL));
            while (System.nanoTime() - deadline < 0 && anyLags(serial)) {
                Uninterruptibles.sleepUninterruptibly(GLANCE);
            }
        } catch (JdbiException _) {
            // The change is in force all the same.
        }
        ours.join();
    }

    private boolean anyLags(long serial) {
        return pool.withHandle(database -> database.select("""
                        select exists (select from pg_locks
                            where locktype = 'advisory' and mode = 'ShareLock' and objsubid = 1 and pid <> ?
                            and database = (select oid from pg_database where datname = current_database())
                            and (classid::bigint << 32 | objid::bigint) between ? and ?)""", backend, TAG, TAG + serial - 1)
                .mapTo(boolean.class)
                .one());
    }

    void leave() {
        try (var _ = connection) {
            connection = null;
        } catch (JdbiException _) {
            // It was broken already.
        }
    }
}
