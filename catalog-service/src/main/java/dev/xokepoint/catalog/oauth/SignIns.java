package dev.xokepoint.catalog.oauth;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Words;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/// The sign-ins that people are confirming or have allowed. Each has one ticket at a time: that of the confirmation's
/// form, then the code, then each refresh token in turn. A ticket is `handle.secret`, so one with a known handle and
/// another secret has been used before.
record SignIns(Jdbi database, InstantSource clock) {
    /// For each subject and stage. The oldest make room, so nobody can fill the disk or push out another's.
    private static final int MAX_EACH = 200;

    enum Stage {
        FORM,
        CODE,
        REFRESH
    }

    /// Stored as JSON under its components' names.
    ///
    /// @param consent when the consent that it rests on was given, if there is one
    record SignIn(Person person, Wish wish, @Nullable Instant consent) {}

    /// `current` is false for a ticket that has been used.
    record Found(SignIn signIn, Stage stage, boolean current, Instant expires) {}

    /// The first ticket.
    String begin(SignIn signIn, Instant expires) {
        String handle = Credentials.generate();
        String secret = Credentials.generate();
        database.useHandle(connection -> {
            connection.execute(
                    "insert into sign_in values (?, ?, ?, ?, ?, ?, ?)",
                    Credentials.digest(handle),
                    Credentials.digest(secret),
                    Words.of(Stage.FORM),
                    signIn.person().subject(),
                    signIn.wish().agent(),
                    Json.TRUSTED.mapper().writeValueAsString(signIn),
                    expires);
            trim(connection, signIn, Stage.FORM);
        });
        return handle + "." + secret;
    }

    /// Empty if it is unknown, has expired or was ended.
    Optional<Found> find(String ticket) {
        return database.withHandle(connection -> connection
                .select(
                        "select value, stage, secret = ?, expires from sign_in where handle = ? and expires > ?",
                        Credentials.digest(secret(ticket)),
                        Credentials.digest(handle(ticket)),
                        clock.instant())
                .map((row, _) -> new Found(
                        Json.TRUSTED.mapper().readValue(row.getString(1), SignIn.class),
                        Stage.valueOf(row.getString(2).toUpperCase(Locale.ROOT)),
                        row.getBoolean(3),
                        row.getTimestamp(4).toInstant()))
                .findOne());
    }

    /// Uses a ticket up, and gives the next. Of all who try with one ticket, on any instance, only one gets it.
    Optional<String> advance(String ticket, Stage stage, SignIn signIn, Instant expires) {
        String secret = Credentials.generate();
        return database.withHandle(connection -> {
            int advanced = connection.execute(
                    "update sign_in set secret = ?, stage = ?, value = ?, expires = ? where handle = ? and secret = ?",
                    Credentials.digest(secret),
                    Words.of(stage),
                    Json.TRUSTED.mapper().writeValueAsString(signIn),
                    expires,
                    Credentials.digest(handle(ticket)),
                    Credentials.digest(secret(ticket)));
            trim(connection, signIn, stage);
            return advanced == 0 ? Optional.empty() : Optional.of(handle(ticket) + "." + secret);
        });
    }

    /// By any ticket that it ever had.
    void end(String ticket) {
        database.useHandle(connection ->
                connection.execute("delete from sign_in where handle = ?", Credentials.digest(handle(ticket))));
    }

    void endAll(String subject, String agent) {
        database.useHandle(connection ->
                connection.execute("delete from sign_in where subject = ? and agent = ?", subject, agent));
    }

    void sweep() {
        database.useHandle(connection -> connection.execute("delete from sign_in where expires < ?", clock.instant()));
    }

    private static void trim(Handle connection, SignIn signIn, Stage stage) {
        connection.execute("""
                delete from sign_in where handle in (
                    select handle from sign_in where subject = ? and stage = ? order by expires desc offset ?)
                """, signIn.person().subject(), Words.of(stage), MAX_EACH);
    }

    private static String handle(String ticket) {
        return ticket.substring(0, ticket.indexOf('.') < 0 ? 0 : ticket.indexOf('.'));
    }

    private static String secret(String ticket) {
        return ticket.substring(ticket.indexOf('.') + 1);
    }
}
