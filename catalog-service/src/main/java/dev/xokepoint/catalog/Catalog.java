package dev.xokepoint.catalog;

import com.zaxxer.hikari.HikariDataSource;
import dev.xokepoint.catalog.access.AdminTokens;
import dev.xokepoint.catalog.access.AdminUrl;
import dev.xokepoint.catalog.access.Administrators;
import dev.xokepoint.catalog.access.GatewayCredentials;
import dev.xokepoint.catalog.access.KeyRotation;
import dev.xokepoint.catalog.access.Sessions;
import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.catalog.admin.Neighbours;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Holds;
import dev.xokepoint.catalog.change.Secrets;
import dev.xokepoint.catalog.change.Suspensions;
import dev.xokepoint.catalog.config.Apply;
import dev.xokepoint.catalog.config.Rollback;
import dev.xokepoint.catalog.explain.Explainer;
import dev.xokepoint.catalog.explain.Records;
import dev.xokepoint.catalog.explain.TraceUrl;
import dev.xokepoint.catalog.history.Courier;
import dev.xokepoint.catalog.history.Log;
import dev.xokepoint.catalog.issuer.Gates;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.issuer.SigningKeys;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.mint.Minter;
import dev.xokepoint.catalog.mint.TokenCheck;
import dev.xokepoint.catalog.oauth.AuthorizationServer;
import dev.xokepoint.catalog.publish.Followers;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.publish.OpenFga;
import dev.xokepoint.catalog.publish.Peers;
import dev.xokepoint.catalog.publish.Publisher;
import dev.xokepoint.catalog.publish.Upkeep;
import dev.xokepoint.catalog.rehearse.Replayer;
import dev.xokepoint.catalog.rehearse.Suggester;
import dev.xokepoint.catalog.review.Fetcher;
import dev.xokepoint.catalog.review.Rediscovery;
import dev.xokepoint.catalog.review.Servers;
import dev.xokepoint.catalog.secrets.Disclosure;
import dev.xokepoint.catalog.secrets.MasterKey;
import dev.xokepoint.database.Database;
import dev.xokepoint.kit.Grpc;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Service;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.upstream.Discovery;
import dev.xokepoint.proto.catalog.v1.CatalogServiceGrpc;
import dev.xokepoint.proto.catalog.v1.IssuerServiceGrpc;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.slf4j.LoggerFactory;

/// The catalog service: it owns the policy, publishes it, and hosts the admin API and the `local` issuer.
public final class Catalog implements Service {
    private static final int CONNECTIONS = 4;
    private static final int CONNECTION_TIMEOUT_MILLIS = 3_000;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();

    private Catalog() {}

    public static Service start(Settings settings, InstantSource clock) {
        var catalog = new Catalog();
        try {
            catalog.open(settings, clock);
            return catalog;
        } catch (RuntimeException e) {
            catalog.close();
            throw e instanceof JdbiException ? new StartException("Cannot read the database: " + Words.of(e), e) : e;
        }
    }

    private void open(Settings settings, InstantSource clock) {
        String publicUrl = AdminUrl.required(settings, "PUBLIC_URL");
        var openFga = own(new OpenFga(settings));
        DataSource unpooled = Database.open(settings, Role.CATALOG);
        Jdbi database = pool(unpooled);
        var master = new MasterKey(settings);
        var disclosure = new Disclosure(master);
        var keys = new SigningKeys(master, clock);
        var issuer = new LocalIssuer(keys);
        var followers = own(new Followers(disclosure));
        var _ = settings.lifecycle().closedToCalls().thenRun(followers::dismiss);
        var live = new Live(database, followers);
        var peers = new Peers(database, unpooled, live, followers);
        // With the wrong master key, it stops here and not at the first secret.
        live.read(items -> items.all(Kind.SIGNING_KEY)).forEach(key -> keys.open((Item.SigningKey) key));
        var identity = new Publisher.Identity(publicUrl, keys);
        var publisher = new Publisher(database, live, peers, openFga, identity, clock);
        var grpc = own(new Grpc(settings, Role.CATALOG));
        var gates = new Gates();
        var changes = new Changes(publisher, live, clock);
        var holds = new Holds(live, changes);
        holds.logIfHeld();
        var oauth = own(new AuthorizationServer(
                settings,
                publicUrl,
                new AuthorizationServer.Parts(database, live, changes, gates, issuer, master),
                clock));
        grpc.serve(
                List.of(followers, oauth),
                Map.of(
                        CatalogServiceGrpc.getFollowMethod(), Set.of(Role.PEP, Role.PDP),
                        IssuerServiceGrpc.getServeMethod(), Set.of(Role.PEP)));
        var audit = grpc.channelTo(Role.AUDIT);
        var courier = new Courier(live, audit);
        var records = new Records(audit, courier);
        own(new Upkeep(peers, publisher, courier::deliver, ready));

        var fetcher = new Fetcher(own(new Discovery(Limits.of(settings))), live, disclosure);
        own(new Rediscovery(settings, live, changes, fetcher, clock));
        var administrators = new Administrators(settings.requireDigest("ADMIN_TOKEN_SHA256"), live, gates, clock);
        var adminUrl = AdminUrl.of(settings);
        var pdp = grpc.channelTo(Role.PDP);
        own(AdminServer.start(
                settings,
                settings,
                settings.telemetry().readiness(),
                clock,
                adminUrl,
                live,
                changes,
                oauth,
                followers,
                openFga,
                new TraceUrl(settings),
                new Neighbours(pdp, audit),
                new Sessions(database, master, administrators, adminUrl, clock),
                new Operations(
                        new Servers(live, changes, fetcher),
                        new Agents(changes),
                        new Suspensions(changes),
                        holds,
                        new Secrets(changes, master),
                        new Apply(live, changes, fetcher, clock),
                        new Log(live),
                        new Rollback(live, changes, clock),
                        new Minter(settings, issuer, live, clock),
                        new TokenCheck(live, gates, clock),
                        administrators,
                        new AdminTokens(live, changes, clock),
                        new GatewayCredentials(live, changes),
                        new KeyRotation(changes, keys),
                        records,
                        new Explainer(records, live),
                        new Suggester(records, live, clock),
                        new Replayer(records, live, pdp),
                        live,
                        live::writesLeft,
                        ready)));
    }

    private Jdbi pool(DataSource unpooled) {
        var pool = own(new HikariDataSource());
        pool.setDataSource(unpooled);
        pool.setPoolName("catalog");
        pool.setMaximumPoolSize(CONNECTIONS);
        pool.setMinimumIdle(1);
        pool.setConnectionTimeout(CONNECTION_TIMEOUT_MILLIS);
        pool.setValidationTimeout(CONNECTION_TIMEOUT_MILLIS / 3);
        // A failure would otherwise quote the statement's values.
        return Jdbi.create(pool)
                .configure(
                        StatementExceptions.class,
                        errors -> errors.setMessageRendering(StatementExceptions.MessageRendering.NONE));
    }

    private <T extends AutoCloseable> T own(T resource) {
        opened.push(resource);
        return resource;
    }

    /// Completes once the live snapshot has this instance's public URL and keys.
    @Override
    public CompletionStage<?> ready() {
        return ready;
    }

    @Override
    public void close() {
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Catalog.class).warn("A part of the catalog did not stop: {}", Words.of(e));
            }
        }
        ready.cancel(false);
    }
}
