package dev.xokepoint.catalog.access;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.FORBIDDEN;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAUTHENTICATED;

import dev.xokepoint.catalog.issuer.Gates;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.tokens.Caller;
import dev.xokepoint.tokens.Gate;
import dev.xokepoint.tokens.TokenException;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/// Tells who holds a credential of the admin API, by the catalog as it is now. So a revocation holds at once.
///
/// @param firstDigest of the token that acts as `local/admin`, which needs no database
public record Administrators(String firstDigest, Live live, Gates gates, InstantSource clock) {
    /// The built-in issuer's client for `xokepoint login` and the console. No agent can have this name.
    public static final String CLIENT = "urn:xokepoint:cli";

    /// The audience of an administrator's token. No server can have this URL.
    public static final String AUDIENCE = "urn:xokepoint:admin";

    public record Holder(String who, AdminRole role) {}

    public Holder identify(String bearer) {
        String digest = Credentials.digest(bearer);
        if (digest.equals(firstDigest)) {
            return new Holder("local/admin", AdminRole.ADMIN);
        }
        if (bearer.startsWith(AdminTokens.PREFIX)) {
            return automation(digest);
        }
        if (!bearer.contains(".")) {
            throw UNAUTHENTICATED.because("The administrator's token is missing or wrong.");
        }
        return person(bearer);
    }

    private Holder automation(String digest) {
        Item.AdminToken token = live.read(items -> items.all(Kind.ADMIN_TOKEN)).stream()
                .map(Item.AdminToken.class::cast)
                .filter(known -> known.digest().equals(digest))
                .findAny()
                .orElseThrow(() -> UNAUTHENTICATED.because("The token is unknown, or was revoked."));
        if (token.expires() != null && !clock.instant().isBefore(token.expires())) {
            throw UNAUTHENTICATED.because("The token expired at " + token.expires() + ".");
        }
        String who = AdminTokens.subjectOf(token.name());
        if (live.read(items -> items.isSuspended(Item.Suspension.Target.SUBJECT, who))) {
            throw FORBIDDEN.because(who + " is suspended.");
        }
        return new Holder(who, token.role());
    }

    private Holder person(String bearer) {
        Gate gate = live.read(gates::of);
        Caller caller;
        try {
            caller = Gates.verify(gate, bearer, clock.instant());
        } catch (TokenException e) {
            // The cause would tell a stranger of the connections.
            throw UNAUTHENTICATED.because("The token has expired, or is not valid. Sign in with: xokepoint login");
        }
        if (!caller.issuer().getName().equals(Gate.LOCAL)
                || !caller.client().equals(CLIENT)
                || !caller.audiences().contains(AUDIENCE)) {
            throw UNAUTHENTICATED.because("This token is not for the admin API. Sign in with: xokepoint login");
        }
        return live.read(items -> roleOf(items, caller.subject(), caller.groups()))
                .map(role -> new Holder(caller.subject(), role))
                .orElseThrow(() -> FORBIDDEN.because(caller.subject() + " is no administrator, or is suspended."));
    }

    /// The highest role of a subject and its groups. There is none while it is suspended or its connection disabled.
    public static Optional<AdminRole> roleOf(Items items, String subject, Collection<String> claimedGroups) {
        Item.Connection connection = items.connection(subject.substring(0, subject.indexOf('/')));
        if (connection == null || !connection.enabled() || items.isSuspended(Item.Suspension.Target.SUBJECT, subject)) {
            return Optional.empty();
        }
        return Stream.concat(
                        Stream.of(Item.Administrator.key(false, subject)),
                        items.groupsOf(subject, claimedGroups).stream()
                                .map(group -> Item.Administrator.key(true, group)))
                .flatMap(key -> Stream.ofNullable((Item.Administrator) items.get(key)))
                .map(Item.Administrator::role)
                .max(Comparator.naturalOrder());
    }
}
