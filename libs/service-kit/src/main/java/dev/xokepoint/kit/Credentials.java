package dev.xokepoint.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.HexFormat;

/// Random secrets, and the digests by which they are recognized.
public final class Credentials {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Credentials() {}

    public static String generate() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /// What `sha256sum` prints. Comparing digests, in whatever time it takes, tells nothing of the secret.
    public static String digest(String credential) {
        return Hashing.sha256().hashString(credential, UTF_8).toString();
    }
}
