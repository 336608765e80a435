package dev.xokepoint.pep.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.mcp.wire.Value;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;

class SealsTest {
    private static final Seals.Scope SCOPE = scope("ann", "bot", "v1");

    private final String sealed = seals("secret", 0).seal(SCOPE, Value.of("\"a.b\""));

    private static Seals.Scope scope(String subject, String agent, String toolVersion) {
        return new Seals.Scope(new Owner(subject, agent, "a"), "t", toolVersion, Value.of("{}"));
    }

    private static Seals seals(String credential, int second) {
        return new Seals(credential, InstantSource.fixed(Instant.ofEpochSecond(second)));
    }

    @Test
    void anotherInstanceWithTheCredentialOpensItForTenMinutes() {
        assertThat(seals("secret", 599).open(SCOPE, sealed))
                .extracting(Value::json)
                .isEqualTo("\"a.b\"");
        assertThat(seals("secret", 600).open(SCOPE, sealed)).isNull();
        assertThat(seals("another", 0).open(SCOPE, sealed)).isNull();
    }

    @Test
    void noFieldOrCharacterCanChange() {
        Seals seals = seals("secret", 0);
        assertThat(seals.open(scope("an", "nbot", "v1"), sealed)).isNull();
        assertThat(seals.open(scope("ann", "bot", "v2"), sealed)).isNull();
        for (int i = 0; i < sealed.length(); i++) {
            assertThat(seals.open(SCOPE, sealed.substring(0, i))).isNull();
            assertThat(seals.open(
                            SCOPE, sealed.substring(0, i) + (char) (sealed.charAt(i) + 1) + sealed.substring(i + 1)))
                    .isNull();
        }
    }
}
