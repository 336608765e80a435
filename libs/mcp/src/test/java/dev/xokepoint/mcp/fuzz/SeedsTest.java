package dev.xokepoint.mcp.fuzz;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Replays the inputs that the fuzzer starts from, which include all that it has found.
class SeedsTest {
    @TestFactory
    List<DynamicTest> requests() throws IOException {
        return replay("Request", RequestTarget::fuzzerTestOneInput);
    }

    @TestFactory
    List<DynamicTest> events() throws IOException {
        return replay("Events", EventsTarget::fuzzerTestOneInput);
    }

    @TestFactory
    List<DynamicTest> responses() throws IOException {
        return replay("Response", ResponseTarget::fuzzerTestOneInput);
    }

    private static List<DynamicTest> replay(String folder, Consumer<byte[]> target) throws IOException {
        try (var seeds = Files.list(Path.of("src/test/seeds", folder))) {
            return seeds.sorted()
                    .map(seed -> dynamicTest(seed.toString(), () -> target.accept(Files.readAllBytes(seed))))
                    .toList();
        }
    }
}
