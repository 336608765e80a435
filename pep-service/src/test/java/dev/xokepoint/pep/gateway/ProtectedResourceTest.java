package dev.xokepoint.pep.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.snapshots.Snapshot;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtectedResourceTest {
    @ParameterizedTest
    @CsvSource({"true, true, local corp other", "true, false, corp other local", "false, true, other local"})
    void theBuiltInIssuerComesFirstOnlyIfPeopleCanSignIn(boolean enabled, boolean signIn, String order) {
        var snapshot = new Snapshot(Stream.of(
                        connection("other"),
                        connection("local"),
                        connection("corp").setEnabled(enabled).setSignIn(signIn))
                .map(connection -> Part.newBuilder().setConnection(connection).build())
                .toList());

        assertThat(new ProtectedResource(snapshot, "a").issuers()).containsExactly(order.split(" "));
    }

    private static Connection.Builder connection(String name) {
        return Connection.newBuilder().setName(name).setIssuer(name).setEnabled(true);
    }
}
