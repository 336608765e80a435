package dev.xokepoint.audit.store;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/// Connections for everything but the commits that calls wait for.
public final class Store implements AutoCloseable {
    public interface Work<T> {
        T in(Connection database) throws SQLException;
    }

    private final HikariDataSource pool = new HikariDataSource();

    public Store(DataSource database) {
        pool.setDataSource(database);
        pool.setPoolName("audit");
        pool.setMinimumIdle(0);
        pool.setMaximumPoolSize(10);
        pool.setConnectionTimeout(3000);
        pool.setAutoCommit(false);
        pool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
        // A plan that disables a kind of scan looks costly enough to be compiled.
        pool.setConnectionInitSql("set jit = off");
        pool.setIsolateInternalQueries(true);
    }

    /// It blocks. All of `work` sees one state of the trail.
    public <T> T transaction(Work<T> work) {
        try (Connection database = pool.getConnection()) {
            T result = work.in(database);
            database.commit();
            return result;
        } catch (SQLException e) {
            throw new IllegalStateException("The records cannot be reached", e);
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
