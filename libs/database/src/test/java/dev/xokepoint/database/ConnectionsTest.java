package dev.xokepoint.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.xokepoint.kit.Settings;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionsTest {
    /// Nothing is dialled.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        127.0.0.1/x                              | true
        db.invalid/x                             | false
        127.0.0.1,db.invalid/x                   | false
        db.invalid/x?sslmode=prefer              | false
        db.invalid/x?ssl=true&sslmode=disable    | false
        db.invalid/x?ssl=true                    | true
        db.invalid/x?sslmode=require             | true
        """)
    void offLoopbackTlsIsRequired(String url, boolean accepted) {
        var settings = new Settings(Map.of("XOKEPOINT_DATABASE_URL", "jdbc:postgresql://" + url));
        assertThat(catchThrowable(() -> Connections.to(settings, "audit")) == null)
                .isEqualTo(accepted);
    }
}
