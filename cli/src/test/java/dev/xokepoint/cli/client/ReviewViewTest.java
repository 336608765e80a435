package dev.xokepoint.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.json.Json;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReviewViewTest {
    @Test
    void marksWhatChangedSinceTheApproval() {
        var nowhere = new PrintWriter(Writer.nullWriter());
        var view = new ReviewView(new Invocation(Map.of(), nowhere, nowhere, () -> null) {});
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
