package dev.xokepoint.pep.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.xokepoint.mcp.wire.Value;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Seals a server's `requestState` to the call that it came from, so that an agent can neither write one nor
/// carry one to another call. Nothing is kept: every PEP has the same credential, and so the same key.
public final class Seals {
    private static final Duration LIFE = Duration.ofMinutes(10);

    /// What a state is good for.
    ///
    /// @param toolVersion changes with the tool's review
    public record Scope(Owner owner, String tool, String toolVersion, Value arguments) {}

    private final HashFunction mac;
    private final InstantSource clock;

    public Seals(String credential, InstantSource clock) {
        // As HMAC's key, a long credential would be replaced by its SHA-256, which the other services hold.
        var key = Hashing.hmacSha256("xokepoint requestState".getBytes(UTF_8)).hashString(credential, UTF_8);
        mac = Hashing.hmacSha256(key.asBytes());
        this.clock = clock;
    }

    /// `state` is a JSON string, and is kept as the server wrote it.
    public String seal(Scope scope, Value state) {
        String expires = Long.toString(clock.instant().plus(LIFE).getEpochSecond());
        return tag(scope, expires, state.json()) + "." + expires + "." + state.json();
    }

    /// The server's state. Null unless `sealed` was made for this scope and is still good.
    public @Nullable Value open(Scope scope, String sealed) {
        List<String> parts = Splitter.on('.').limit(3).splitToList(sealed);
        boolean good = parts.size() == 3
                && MessageDigest.isEqual(
                        tag(scope, parts.get(1), parts.get(2)).getBytes(UTF_8),
                        parts.get(0).getBytes(UTF_8))
                && clock.instant().getEpochSecond() < Long.parseLong(parts.get(1));
        return good ? Value.of(parts.get(2)) : null;
    }

    private String tag(Scope scope, String expires, String state) {
        Owner owner = scope.owner();
        var hasher = mac.newHasher();
        for (String field : List.of(
                owner.subject(), owner.agent(), owner.server(), scope.tool(), scope.toolVersion(), expires, state)) {
            hasher.putInt(field.length()).putUnencodedChars(field);
        }
        return hasher.putBytes(scope.arguments().toBytes()).hash().toString();
    }
}
