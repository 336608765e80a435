package dev.xokepoint.database;

import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.flywaydb.core.api.pattern.ValidatePattern;

/// A service's tables, which the migrations in `db/<service>` make in the schema `name`.
public record Schema(Settings settings, Role service, String name) {
    public static final List<Role> OWNERS = List.of(Role.CATALOG, Role.AUDIT);

    /// `current` is 0 before the first migration. `latest` is this release's.
    public record Versions(int current, int latest) {}

    /// The one that the service works in.
    public Schema(Settings settings, Role service) {
        this(settings, service, service.word());
    }

    /// It changes nothing, and refuses a schema of a newer release.
    public Versions versions() {
        MigrationInfo[] known = run("latest", flyway -> flyway.info().all());
        List<MigrationInfo> all = Arrays.stream(known)
                .filter(migration -> migration.getVersion() != null)
                .toList();
        var versions = new Versions(
                highest(all.stream().filter(each -> each.getState().isApplied()).toList()),
                highest(all.stream()
                        .filter(each -> each.getState().isResolved())
                        .toList()));
        if (versions.current() > versions.latest()) {
            throw newer("The database", versions.current(), versions.latest());
        }
        return versions;
    }

    public StartException newer(String what, int version, int latest) {
        return new StartException(what + " is from a newer release of Xokepoint: its " + service.word()
                + " schema has version " + version + ", and this release knows up to " + latest
                + ". Use that release, or a later one.");
    }

    public void migrate() {
        migrateTo("latest");
    }

    public void migrateTo(int version) {
        migrateTo(Integer.toString(version));
    }

    private void migrateTo(String target) {
        run(target, flyway -> {
            try {
                return flyway.migrate();
            } catch (FlywayValidateException e) {
                versions();
                throw e;
            }
        });
    }

    private <T> T run(String target, Function<Flyway, T> work) {
        try {
            return work.apply(Flyway.configure()
                    .dataSource(Connections.to(settings, name))
                    .schemas(name)
                    .locations("classpath:db/" + service.word())
                    .target(target)
                    // By default it passes over the migrations of a newer release.
                    .ignoreMigrationPatterns(new ValidatePattern[0])
                    .load());
        } catch (FlywayException e) {
            throw new StartException("Cannot prepare the database: " + Words.of(e), e);
        }
    }

    private static int highest(List<MigrationInfo> migrations) {
        return migrations.stream()
                .mapToInt(migration -> migration.getVersion().getMajor().intValue())
                .max()
                .orElse(0);
    }
}
