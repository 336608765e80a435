package dev.xokepoint.pdp.gateways;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.xokepoint.records.ReferenceCode;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/// Proof that a gateway was told to run a call. Any PDP can check one, with no state.
public final class Receipts {
    static final Duration LIFETIME = Duration.ofHours(1);

    private static final int MAC_DIGITS = 32;

    private final HashFunction mac;
    private final InstantSource clock;

    public Receipts(String digestKey, InstantSource clock) {
        // Records show digests of a caller's bytes under the digest key, so that key itself must sign nothing.
        mac = Hashing.hmacSha256(
                Hashing.sha256().hashString("receipts " + digestKey, UTF_8).asBytes());
        this.clock = clock;
    }

    public String issue(Asker asker, String referenceCode) {
        String expires = Long.toString(clock.instant().plus(LIFETIME).getEpochSecond());
        return referenceCode + "." + expires + "." + sign(asker, referenceCode, expires);
    }

    /// Empty unless the receipt was issued to this gateway, and has not expired.
    Optional<ReferenceCode> check(Asker asker, String receipt) {
        List<String> parts = Splitter.on('.').limit(3).splitToList(receipt);
        boolean valid = parts.size() == 3
                && MessageDigest.isEqual(
                        sign(asker, parts.get(0), parts.get(1)).getBytes(UTF_8),
                        parts.get(2).getBytes(UTF_8))
                && clock.instant().getEpochSecond() < Long.parseLong(parts.get(1));
        return valid ? ReferenceCode.parse(parts.get(0)) : Optional.empty();
    }

    private String sign(Asker asker, String referenceCode, String expires) {
        return mac.hashString(referenceCode + "." + expires + "." + asker.gateway(), UTF_8)
                .toString()
                .substring(0, MAC_DIGITS);
    }
}
