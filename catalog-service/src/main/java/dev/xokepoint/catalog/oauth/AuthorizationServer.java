package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.TEMPORARILY_UNAVAILABLE;

import dev.xokepoint.catalog.access.AdminUrl;
import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.issuer.Gates;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.issuer.SigningKeys;
import dev.xokepoint.catalog.items.Item.SigningKey.Purpose;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.secrets.MasterKey;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Unary;
import dev.xokepoint.proto.catalog.v1.IssuerServiceGrpc;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import io.grpc.stub.StreamObserver;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/// The built-in issuer's OAuth endpoints and pages, which the PEP passes on from the public URL.
public final class AuthorizationServer extends IssuerServiceGrpc.IssuerServiceImplBase implements AutoCloseable {
    private static final Set<String> PAGES = Set.of(Urls.AUTHORIZE, Urls.CALLBACK, Urls.CONSENTS);

    /// They share the database with administrators, whom a flood must not keep out.
    private static final int MAX_AT_ONCE = 256;

    /// What it needs of the catalog.
    public record Parts(Jdbi database, Live live, Changes changes, Gates gates, LocalIssuer issuer, MasterKey master) {}

    private final Map<String, Function<ServeRequest, ServeResponse.Builder>> routes = new HashMap<>();
    private final Semaphore room = new Semaphore(MAX_AT_ONCE);
    private final Refusals refusals;
    private final ConsoleSignIn console;
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(Thread.ofVirtual().factory());

    public AuthorizationServer(Settings settings, String publicUrl, Parts catalog, InstantSource clock) {
        var urls = new Urls(publicUrl, AdminUrl.of(settings));
        Live live = catalog.live();
        var clients = new Clients(live, urls);
        var wishes = new Wishes(clients, urls);
        var signIns = new SignIns(catalog.database(), clock);
        var assertions = new Assertions(clients, urls, catalog.database(), clock);
        var tokens = new AccessTokens(live, catalog.issuer(), urls, clock);
        var life = Duration.ofHours(settings.positive("MAX_SIGN_IN_HOURS", 24));
        var redemptions = new Redemptions(live, wishes, signIns, tokens, urls, life, clock);
        var api = new Api(assertions, redemptions, new Exchanges(live, catalog.gates(), tokens, urls, clock), urls);
        routes.put("GET " + Urls.METADATA, _ -> api.metadata());
        routes.put("GET " + Urls.METADATA + URI.create(publicUrl).getRawPath(), _ -> api.metadata());
        routes.put("GET " + Urls.KEYS, _ -> keys(live, Purpose.TOKENS));
        routes.put("GET " + Urls.SERVER_KEYS, _ -> keys(live, Purpose.SERVERS));
        routes.put("POST " + Urls.REGISTER, request -> Responses.json(201, clients.register(request.getBody())));
        routes.put("POST " + Urls.TOKEN, api::token);
        routes.put("POST " + Urls.REVOKE, api::revoke);

        var cookies = new Cookies(urls, catalog.master(), clock);
        var trips = new Trips(live, new Providers(live, catalog.gates(), catalog.master(), urls), cookies, urls);
        var confirmations = new Confirmations(live, catalog.changes(), wishes, signIns, cookies, urls, clock);
        var withdrawals = new Withdrawals(live, catalog.changes(), trips, signIns, cookies, urls);
        routes.put("GET " + Urls.AUTHORIZE, request -> trips.depart(request, wishes.read(Form.of(request))));
        routes.put("GET " + Urls.CALLBACK, request -> {
            Trips.Arrival arrival = trips.arrive(request);
            Wish wish = arrival.wish();
            return wish != null
                    ? confirmations.ask(arrival.person(), wish, arrival.cookie())
                    : withdrawals.admit(arrival.person());
        });
        routes.put("POST " + Urls.AUTHORIZE, confirmations::decide);
        routes.put("GET " + Urls.CONSENTS, withdrawals::show);
        routes.put("POST " + Urls.CONSENTS, withdrawals::withdraw);

        console = new ConsoleSignIn(trips, clients, redemptions, urls);
        refusals = new Refusals(urls);
        var _ = sweeper.scheduleWithFixedDelay(() -> sweep(signIns, assertions), 1, 1, TimeUnit.MINUTES);
    }

    public ConsoleSignIn console() {
        return console;
    }

    private static ServeResponse.Builder keys(Live live, Purpose purpose) {
        return Responses.jsonText(200, live.read(items -> SigningKeys.jwks(items, purpose)));
    }

    private static void sweep(SignIns signIns, Assertions assertions) {
        try {
            signIns.sweep();
            assertions.sweep();
        } catch (JdbiException e) {
            // The outage is logged elsewhere, and the next sweep catches up.
        }
    }

    @Override
    public void serve(ServeRequest request, StreamObserver<ServeResponse> caller) {
        Unary.answer(caller, CompletableFuture.supplyAsync(() -> answer(request).build(), Thread::startVirtualThread));
    }

    private ServeResponse.Builder answer(ServeRequest request) {
        boolean toBrowser = PAGES.contains(request.getPath());
        if (request.getMethod().equals("OPTIONS") && !toBrowser) {
            return Responses.preflight();
        }
        var route = routes.get(request.getMethod() + " " + request.getPath());
        if (route == null) {
            return Responses.json(
                    404,
                    Map.of("error", "invalid_request", "error_description", "No endpoint has this method and path."));
        }
        if (!room.tryAcquire()) {
            return refusals.answer(
                    request, toBrowser, TEMPORARILY_UNAVAILABLE.because("Sign-in is busy. Try again shortly."));
        }
        try {
            return route.apply(request);
        } catch (RuntimeException e) {
            return refusals.answer(request, toBrowser, e);
        } finally {
            room.release();
        }
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
    }
}
