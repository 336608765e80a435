package dev.xokepoint.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.json.Json;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReviewViewTest {
    private final PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    private final ReviewView view = new ReviewView(new Invocation(Map.of(), nowhere, nowhere, () -> null) {});

    @Test
    void namesTheWordsThatChangedInALongText() {
        var review = Json.TRUSTED.mapper().readTree("""
                {"server": "s", "tools": [{"name": "t", "status": "changed",
                  "approvedDefinition": {"description": "%1$s never sends %1$s"},
                  "definition": {"description": "%1$s also always sends %1$s"}}]}""".formatted("and so on ".repeat(9)));

        assertThat(view.definitions(review)).contains("    that is: [-never-] {+also always+}");
    }

    @Test
    void marksWhatChangedSinceTheApproval() {
        var review = Json.TRUSTED.mapper().readTree("""
                {"server": "s", "tools": [{"name": "t", "status": "quarantined", "digest": "d",
                  "approvedDefinition": {"name": "t", "description": "Reads.", "title": "T"},
                  "definition": {"name": "t", "description": "Writes.", "a/b": 1, "a": {"b": [{"c": []}]}}}]}""");

        assertThat(view.definitions(review))
                .containsSequence(
                        "t  (quarantined)  d",
                        "    name: \"t\"",
                        "  - description: \"Reads.\"",
                        "  + description: \"Writes.\"",
                        "  - title: \"T\"",
                        "  + a~1b: 1",
                        "  + a/b/0/c: []");
    }
}
