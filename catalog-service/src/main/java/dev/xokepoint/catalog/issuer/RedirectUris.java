package dev.xokepoint.catalog.issuer;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.xokepoint.kit.Loopback;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Where a browser may be sent with a code. URIs are compared as text, so no two parsers can disagree about one.
public final class RedirectUris {
    private static final int MAX_LENGTH = 512;
    private static final int MAX_PORT = 65_535;
    private static final Pattern LOOPBACK =
            Pattern.compile("(https?://(?:127\\.0\\.0\\.1|\\[::1]|localhost))(?::[0-9]{1,5})?((?:[/?].*)?)");
    private static final Pattern PLAIN_SEGMENT = Pattern.compile("[\\w~-][\\w.~-]*");
    private static final String ANY_SEGMENT = "/*";

    /// A browser handles these itself, and hands them to no application.
    private static final Set<String> BROWSER_SCHEMES = Set.of(
            "javascript",
            "vbscript",
            "data",
            "blob",
            "about",
            "file",
            "filesystem",
            "view-source",
            "intent",
            "ftp",
            "ws",
            "wss");

    private RedirectUris() {}

    /// What is wrong with a URI that an agent lists.
    public static Optional<String> faultOfListed(String listed) {
        boolean open = listed.endsWith(ANY_SEGMENT) && isLoopback(listed) && !listed.contains("?");
        return fault(open ? listed.substring(0, listed.length() - 1) : listed);
    }

    /// What is wrong with a URI that a client asks for.
    public static Optional<String> fault(String text) {
        URI uri;
        try {
            uri = new URI(text);
        } catch (URISyntaxException e) {
            return Optional.of("A redirect URI is not valid: " + e.getReason() + ".");
        }
        String scheme = requireNonNullElse(uri.getScheme(), "").toLowerCase(Locale.ROOT);
        if (text.length() > MAX_LENGTH || !CharMatcher.ascii().matchesAllOf(text)) {
            return must("be at most " + MAX_LENGTH + " ASCII characters");
        }
        if (scheme.isEmpty() || uri.isOpaque() || BROWSER_SCHEMES.contains(scheme)) {
            return must("be https, http on loopback, or an application's own, such as cursor://host/callback");
        }
        if (uri.getRawFragment() != null || uri.getRawUserInfo() != null) {
            return must("have no fragment and no user name");
        }
        if (text.contains("*")) {
            return must("have no *, except as the last path segment of one that an agent lists for loopback");
        }
        if ((scheme.equals("http") || scheme.equals("https")) && (uri.getHost() == null || uri.getPort() > MAX_PORT)) {
            return must("have a valid host and port");
        }
        return scheme.equals("http") && !Loopback.isHost(uri.getHost())
                ? must("use https: plain http is for loopback only")
                : Optional.empty();
    }

    private static Optional<String> must(String rule) {
        return Optional.of("A redirect URI must " + rule + ".");
    }

    public static boolean cover(Collection<String> listed, String asked) {
        return fault(asked).isEmpty()
                && listed.stream().map(RedirectUris::portless).anyMatch(covering(asked)::contains);
    }

    /// The listed URIs, without a loopback port, that would cover this one.
    public static List<String> covering(String uri) {
        String exact = portless(uri);
        int slash = exact.lastIndexOf('/');
        boolean open = isLoopback(uri)
                && !uri.contains("?")
                && slash > exact.indexOf("//") + 1
                && PLAIN_SEGMENT.matcher(exact.substring(slash + 1)).matches();
        return open ? List.of(exact, exact.substring(0, slash) + ANY_SEGMENT) : List.of(exact);
    }

    /// A program on the person's device listens on whichever port is free (RFC 8252).
    public static String portless(String uri) {
        Matcher loopback = LOOPBACK.matcher(uri);
        return loopback.matches() ? loopback.group(1) + loopback.group(2) : uri;
    }

    public static boolean isLoopback(String uri) {
        return LOOPBACK.matcher(uri).matches();
    }
}
