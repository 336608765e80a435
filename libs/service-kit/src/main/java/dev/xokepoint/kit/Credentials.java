package dev.xokepoint.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Random secrets, and the digests by which they are recognized.
public final class Credentials {
    static final String BEARER = "Bearer ";
    private static final SecureRandom RANDOM = new SecureRandom();

    private Credentials() {}

    public static String generate() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /// The credential in an `Authorization` header. Empty if it has none.
    public static String bearer(@Nullable String header) {
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : "";
    }

    /// What `sha256sum` prints. Comparing digests, in whatever time it takes, tells nothing of the secret.
    public static String digest(String credential) {
        return Hashing.sha256().hashString(credential, UTF_8).toString();
    }
}
