package dev.xokepoint.audit;

import com.zaxxer.hikari.HikariDataSource;
import dev.xokepoint.audit.commit.Indexer;
import dev.xokepoint.audit.commit.Writer;
import dev.xokepoint.audit.lookup.Lookup;
import dev.xokepoint.database.Database;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.sql.DataSource;

/// The audit service.
public final class Audit implements Service {
    private final Grpc grpc;
    private final HikariDataSource pool = new HikariDataSource();
    private final Indexer indexer;
    private final Writer writer;

    private Audit(Settings settings, InstantSource clock) {
        DataSource database = Database.open(settings, Role.AUDIT);
        pool.setDataSource(database);
        pool.setPoolName("audit");
        pool.setMinimumIdle(0);
        pool.setMaximumPoolSize(4);
        pool.setConnectionTimeout(3000);
        indexer = new Indexer(pool, clock);
        writer = Writer.start(database, clock, indexer::wrote);
        grpc = new Grpc(settings, Role.AUDIT);
        grpc.serve(
                new AuditApi(writer, new Lookup(pool)),
                Map.of(
                        AuditServiceGrpc.getCommitMethod(), Set.of(Role.PDP),
                        AuditServiceGrpc.getReportMethod(), Set.of(Role.PEP, Role.PDP),
                        AuditServiceGrpc.getGetRecordMethod(), Set.of(Role.CATALOG)));
    }

    public static Service start(Settings settings, InstantSource clock) {
        return new Audit(settings, clock);
    }

    @Override
    public CompletionStage<?> ready() {
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public void close() {
        grpc.close();
        writer.close();
        indexer.close();
        pool.close();
    }
}
