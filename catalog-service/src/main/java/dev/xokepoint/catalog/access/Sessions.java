package dev.xokepoint.catalog.access;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAUTHENTICATED;

import dev.xokepoint.catalog.access.Administrators.Holder;
import dev.xokepoint.catalog.secrets.MasterKey;
import dev.xokepoint.kit.Credentials;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jdbi.v3.core.Jdbi;

/// Lets a browser act with an administrator's credential, which it never holds. So a session has that credential's
/// role as it is now, and ends with it.
public record Sessions(
        Jdbi database, MasterKey master, Administrators administrators, AdminUrl url, InstantSource clock) {
    public static final String LINK_PATH = "/sign-in/link";
    public static final Duration LIFE = Duration.ofHours(8);
    private static final Duration LINK_LIFE = Duration.ofHours(1);
    /// The oldest make room, so nobody can fill the disk or push out another's.
    private static final int MAX_EACH = 100;

    public record Link(String url, Instant expires) {}

    /// It begins one session.
    public Link link(String credential) {
        Instant expires = clock.instant().plus(LINK_LIFE);
        return new Link(url.url() + LINK_PATH + "?ticket=" + save(true, credential, expires), expires);
    }

    /// Returns the session's secret.
    public String begin(String credential) {
        return save(false, credential, clock.instant().plus(LIFE));
    }

    public String redeem(String ticket) {
        return begin(credentialOf(
                "delete from console_session where digest = ? and is_link and expires > ? returning credential",
                ticket,
                "This link has been used, or has expired."));
    }

    public Holder holder(String session) {
        return administrators.identify(credentialOf(
                "select credential from console_session where digest = ? and not is_link and expires > ?",
                session,
                "Your session has ended."));
    }

    public void end(String session) {
        database.useHandle(connection ->
                connection.execute("delete from console_session where digest = ?", Credentials.digest(session)));
    }

    private String credentialOf(String query, String secret, String otherwise) {
        return database.withHandle(connection -> connection
                        .select(query, Credentials.digest(secret), clock.instant())
                        .mapTo(String.class)
                        .findOne())
                .map(master::open)
                .orElseThrow(() -> UNAUTHENTICATED.because(otherwise));
    }

    private String save(boolean link, String credential, Instant expires) {
        String who = administrators.identify(credential).who();
        String secret = Credentials.generate();
        database.useHandle(connection -> {
            connection.execute("""
                    delete from console_session where expires < ? or digest in (
                        select digest from console_session where who = ? order by expires desc offset ?)
                    """, clock.instant(), who, MAX_EACH);
            connection.execute(
                    "insert into console_session values (?, ?, ?, ?, ?)",
                    Credentials.digest(secret),
                    link,
                    who,
                    master.seal(credential),
                    expires);
        });
        return secret;
    }
}
