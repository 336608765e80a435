package dev.xokepoint.proto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.proto.pdp.v1.DecideRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class UsedAloneTest {
    @Test
    void thePublicContractIsOneFileThatComesWithItsClasses() {
        var file = DecideRequest.getDescriptor().getFile();

        assertThat(file.getDependencies()).isEmpty();
        assertThat(DecideRequest.class.getResource("/" + file.getName())).isNotNull();
    }

    @Test
    void theClassesAreForJava17() throws IOException {
        try (var compiled = DecideRequest.class.getResourceAsStream("DecideRequest.class")) {
            int majorVersion = ByteBuffer.wrap(compiled.readNBytes(8)).getShort(6);

            assertThat(majorVersion).isEqualTo(61);
        }
    }
}
