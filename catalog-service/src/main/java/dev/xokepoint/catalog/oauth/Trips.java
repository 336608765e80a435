package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.ACCESS_DENIED;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_REQUEST;

import com.google.common.collect.Maps;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Sends a browser to a connection to sign in, and takes back only that same browser.
record Trips(Live live, Providers providers, Cookies cookies, Urls urls) {
    private static final String CHOICE = "connection";

    /// `wish` is null on the way to the page of consents.
    record Trip(
            String connection,
            String issuer,
            Providers.Secrets secrets,
            @Nullable Wish wish) {}

    /// `cookie` is the name of the one that held the trip.
    record Arrival(Person person, @Nullable Wish wish, String cookie) {}

    ServeResponse.Builder depart(ServeRequest request, @Nullable Wish wish) {
        SortedMap<String, Item.Connection> open = open();
        if (open.isEmpty()) {
            throw ACCESS_DENIED.because(
                    "Nobody can sign in, because no enabled connection of Xokepoint has the setting signIn.");
        }
        String chosen = Form.of(request).find(CHOICE).orElse(open.size() == 1 ? open.firstKey() : null);
        if (chosen == null) {
            String here = urls.of(request.getPath()) + (request.getQuery().isEmpty() ? "" : "?" + request.getQuery());
            return Responses.page(
                    200,
                    new Page.Chooser(Maps.transformValues(
                            open, each -> Urls.withQuery(here, Map.of(CHOICE, each.name())))));
        }
        Item.Connection connection = open.get(chosen);
        if (connection == null) {
            throw INVALID_REQUEST.because("Nobody can sign in at that connection.");
        }
        var secrets = Providers.Secrets.generate();
        return cookies.set(
                Responses.redirect(providers.signInUrl(connection, secrets)),
                cookieOf(secrets.state()),
                new Trip(chosen, connection.issuer(), secrets, wish));
    }

    Arrival arrive(ServeRequest request) {
        Form answer = Form.of(request);
        String cookie = cookieOf(answer.require("state"));
        Trip trip = cookies.get(request, cookie, Trip.class)
                .filter(held -> held.secrets().state().equals(answer.require("state")))
                .orElseThrow(Trips::stale);
        try {
            Item.Connection connection = open().get(trip.connection());
            if (connection == null || !connection.issuer().equals(trip.issuer())) {
                throw ACCESS_DENIED.because("Nobody can sign in at " + trip.connection() + " any more.");
            }
            return new Arrival(providers.person(connection, trip.secrets(), answer), trip.wish(), cookie);
        } catch (OAuthException e) {
            Wish wish = trip.wish();
            throw wish != null ? e.returning(wish.back()) : e;
        }
    }

    static OAuthException stale() {
        return INVALID_REQUEST.because(
                "This page has expired, was already used, or was opened in another browser. Start again.");
    }

    /// A client may start several sign-ins at once, one for each server.
    private static String cookieOf(String state) {
        return Credentials.digest(state).substring(0, 12);
    }

    SortedMap<String, Item.Connection> open() {
        SortedMap<String, Item.Connection> open = new TreeMap<>();
        for (Item item : live.read(items -> items.all(Kind.CONNECTION))) {
            if (item instanceof Item.Connection connection && connection.enabled() && connection.signIn() != null) {
                open.put(connection.name(), connection);
            }
        }
        return open;
    }
}
