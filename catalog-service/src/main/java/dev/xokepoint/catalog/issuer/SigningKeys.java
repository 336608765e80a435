package dev.xokepoint.catalog.issuer;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item.SigningKey;
import dev.xokepoint.catalog.items.Item.SigningKey.Purpose;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.secrets.MasterKey;
import dev.xokepoint.kit.Words;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The keys that Xokepoint signs with. For each purpose the newest signs, and the one before it still verifies.
public record SigningKeys(MasterKey master, InstantSource clock) {
    /// A key signs for this long, and then verifies for as long again.
    public static final Duration TERM = Duration.ofDays(90);

    /// Newest first.
    public static List<SigningKey> of(Items items, Purpose purpose) {
        return items.ownedBy(Kind.SIGNING_KEY, Words.of(purpose)).stream()
                .map(SigningKey.class::cast)
                .sorted(Comparator.comparing(SigningKey::made).reversed())
                .toList();
    }

    /// Public keys only.
    public static String jwks(Items items, Purpose purpose) {
        return of(items, purpose).stream()
                .map(SigningKey::publicJwk)
                .collect(Collectors.joining(",", "{\"keys\":[", "]}"));
    }

    public RSAKey open(SigningKey key) {
        try {
            return RSAKey.parse(master.open(key.sealed()));
        } catch (ParseException e) {
            throw new IllegalStateException("A signing key cannot be read", e);
        }
    }

    /// The purposes that have no key yet, or whose key has served its term.
    public List<Purpose> due(Items items) {
        Instant oldest = clock.instant().minus(TERM);
        return Stream.of(Purpose.values())
                .filter(purpose ->
                        of(items, purpose).stream().allMatch(key -> key.made().isBefore(oldest)))
                .toList();
    }

    /// Unless `keepLast`, all that earlier keys signed is void at once.
    public void rotate(Draft draft, Purpose purpose, boolean keepLast) {
        List<SigningKey> before = of(draft, purpose);
        before.stream().skip(keepLast ? 1 : 0).forEach(key -> draft.remove(key.key()));
        // It must be the newest even if the clock has stepped back.
        Instant made = Stream.concat(
                        Stream.of(clock.instant()),
                        before.stream().map(key -> key.made().plusMillis(1)))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        RSAKey key = generate();
        draft.put(new SigningKey(
                purpose, key.getKeyID(), key.toPublicJWK().toJSONString(), master.seal(key.toJSONString()), made));
    }

    private static RSAKey generate() {
        try {
            return new RSAKeyGenerator(RSAKeyGenerator.MIN_KEY_SIZE_BITS)
                    .algorithm(JWSAlgorithm.RS256)
                    .keyUse(KeyUse.SIGNATURE)
                    .keyIDFromThumbprint(true)
                    .generate();
        } catch (JOSEException e) {
            throw new IllegalStateException("A signing key cannot be made", e);
        }
    }
}
