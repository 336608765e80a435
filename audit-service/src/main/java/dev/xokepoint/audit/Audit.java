package dev.xokepoint.audit;

import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.audit.commit.Expiry;
import dev.xokepoint.audit.commit.Upkeep;
import dev.xokepoint.audit.commit.Writer;
import dev.xokepoint.audit.export.Export;
import dev.xokepoint.audit.follow.Repeated;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.audit.tally.Tallier;
import dev.xokepoint.database.Database;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.sql.DataSource;

/// The audit service.
public final class Audit implements Service {
    private final Grpc grpc;
    private final Store store;
    private final Upkeep upkeep;
    private final Writer writer;
    private final List<Repeated> jobs = new ArrayList<>();

    private Audit(Settings settings, InstantSource clock) {
        var seals = new Seals(settings.require("AUDIT_KEY"));
        var retention =
                settings.find("RETENTION_DAYS").map(_ -> Duration.ofDays(settings.positive("RETENTION_DAYS", 1)));
        var outlet = settings.otel().openLogs(Role.AUDIT.word());
        DataSource database = Database.open(settings, Role.AUDIT);
        store = new Store(database);
        upkeep = new Upkeep(store, seals, clock);
        var tallier = new Tallier(store);
        var export = outlet.map(logs -> new Export(store, logs));
        var expiry = new Expiry(store, seals, clock, retention, export.map(Export::bookmark));
        export.ifPresent(logs -> jobs.add(new Repeated("export records", logs::sendOn)));
        jobs.add(new Repeated("count problems", tallier::countOn));
        jobs.add(new Repeated("delete old records", () -> {
            expiry.run();
            return false;
        }));
        writer = Writer.start(database, seals, clock, upkeep::wrote);
        settings.telemetry().readiness().needs("commits", writer::probe);
        grpc = new Grpc(settings, Role.AUDIT);
        var administrators = Set.of(Role.CATALOG);
        grpc.serve(
                new AuditApi(writer, store, seals, upkeep, tallier),
                Map.of(
                        AuditServiceGrpc.getCommitMethod(), Set.of(Role.PDP),
                        AuditServiceGrpc.getReportMethod(), Set.of(Role.PEP, Role.PDP),
                        AuditServiceGrpc.getCommitChangesMethod(), administrators,
                        AuditServiceGrpc.getGetRecordMethod(), administrators,
                        AuditServiceGrpc.getSearchMethod(), administrators,
                        AuditServiceGrpc.getListProblemsMethod(), administrators,
                        AuditServiceGrpc.getCountCallsMethod(), administrators,
                        AuditServiceGrpc.getVerifyMethod(), administrators,
                        AuditServiceGrpc.getGetCheckpointsMethod(), administrators));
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
        jobs.forEach(Repeated::close);
        upkeep.close();
        store.close();
    }
}
