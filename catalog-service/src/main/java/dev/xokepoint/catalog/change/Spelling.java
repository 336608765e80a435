package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.refusal.Hints.quote;

import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.kit.Loopback;
import dev.xokepoint.kit.Typos;
import dev.xokepoint.policy.cel.ResourceIds;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// How single values are written, in a file and in a request alike. Each check gives what is wrong, if anything is.
public final class Spelling {
    public static final String ENFORCE = "enforce";
    public static final String REPORT_ONLY = "report-only";
    public static final String ANY = "any";

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final int MAX_ID_LENGTH = 512;
    private static final int MAX_PORT = 65_535;
    private static final Instant END_OF_TIME = Instant.parse("9999-12-31T23:59:59Z");

    private Spelling() {}

    public static Optional<String> name(String what, String name) {
        return unless(
                NAME.matcher(name).matches(),
                quote(name) + " cannot name " + what + ": use 1 to 64 letters, digits, '.', '_' and '-',"
                        + " starting with a letter or digit.");
    }

    /// For text that others choose: the name of a tool, or an id at a connection.
    public static Optional<String> id(String what, String id) {
        return unless(
                ResourceIds.isValid(id) && id.length() <= MAX_ID_LENGTH,
                quote(id) + " cannot be " + what + ": it needs 1 to " + MAX_ID_LENGTH
                        + " characters, and no control character.");
    }

    /// A subject or a group without a connection is at `local`.
    public static String qualified(String name) {
        return name.contains("/") ? name : LocalIssuer.CONNECTION + "/" + name;
    }

    /// Whether the token of a subject can name a group. Both are qualified.
    public static Optional<String> groupInToken(String group, String subject) {
        String connection = subject.substring(0, subject.indexOf('/'));
        return unless(
                group.startsWith(connection + "/") && !connection.equals(LocalIssuer.CONNECTION),
                "A token of " + connection + " cannot name the group " + quote(group)
                        + ". Its members are listed under \"groups\" in the configuration.");
    }

    /// A time as a file spells it.
    public static String words(Duration time) {
        if (time.toMillisPart() != 0) {
            return time.toMillis() + "ms";
        }
        if (time.toSecondsPart() != 0) {
            return time.toSeconds() + "s";
        }
        return time.toMinutesPart() != 0 ? time.toMinutes() + "m" : time.toHours() + "h";
    }

    /// The URL is never quoted, since it may hold a secret.
    public static Optional<String> url(String text) {
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            return Optional.of("The URL is not valid: " + e.getReason() + ".");
        }
        boolean plain = "http".equalsIgnoreCase(url.getScheme());
        if (url.getHost() == null
                || url.getPort() > MAX_PORT
                || !(plain || "https".equalsIgnoreCase(url.getScheme()))) {
            return Optional.of("The URL must look like https://mcp.example.com/mcp.");
        }
        return unless(url.getUserInfo() == null, "The URL must not hold a user name or a password.")
                .or(() -> unless(
                        !plain || Loopback.isHost(url.getHost()), "Plain http is for loopback only. Use https."));
    }

    public static Optional<String> mode(String mode) {
        return unless(
                mode.equals(ENFORCE) || mode.equals(REPORT_ONLY),
                "The mode must be enforce or report-only, not " + quote(mode) + "."
                        + Typos.nearest(mode, List.of(ENFORCE, REPORT_ONLY)));
    }

    public static Optional<String> time(String text) {
        try {
            Instant time = instant(text);
            return unless(
                    time.isAfter(Instant.EPOCH) && !time.isAfter(END_OF_TIME), "A time must be between 1970 and 9999.");
        } catch (DateTimeParseException e) {
            return Optional.of(quote(text) + " is not a time with a zone, such as 2030-01-01T00:00:00Z.");
        }
    }

    /// Reads what [#time] accepts.
    public static Instant instant(String text) {
        return OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
    }

    public static Optional<String> unless(boolean fine, String otherwise) {
        return fine ? Optional.empty() : Optional.of(otherwise);
    }
}
