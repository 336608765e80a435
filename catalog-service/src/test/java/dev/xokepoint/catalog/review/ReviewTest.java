package dev.xokepoint.catalog.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.mcp.upstream.Discovered;
import dev.xokepoint.mcp.upstream.Transport;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest {
    private static final Item.Server SERVER = Item.Server.plain("s", "https://example.com/mcp");
    private static final Decision ALL = new Decision(List.of(), true, List.of(), Map.of());
    private static final String TOOL = """
            {"name":"t","description":"Files","inputSchema":{"type":"object","properties":{
              "description":{"type":"string","title":"Body"},"options":{"default":{"title":"A"}}}}}""";

    private final Draft draft = new Draft(new ItemMap());

    private void discover(String... definitions) {
        findings(definitions).record(draft);
    }

    private static Findings findings(String... definitions) {
        var json = Stream.of(definitions).map(text -> text.getBytes(UTF_8)).toList();
        return Fetcher.findings(SERVER, new Discovered(Transport.STREAMABLE_HTTP, "2025-11-25", json));
    }

    private List<String> statuses() {
        return ServerReview.of(draft, SERVER, List.of()).get().tools().stream()
                .map(ServerReview.Tool::status)
                .toList();
    }

    @ParameterizedTest(name = "{1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            "name":"t","description":"Files" | "description" : "Files", "name":"t"           | approved
            Files                            | Sends                                         | changed
            Body                             | Text                                          | changed
            "string"                         | "number"                                      | quarantined
            "type":"string"                  | "$ref":"#/nowhere"                            | quarantined
            "title":"A"                      | "title":"B"                                   | quarantined
            "name":"t"                       | "name":"t","annotations":{"readOnlyHint":true} | quarantined
            """)
    void onlyProseMayChangeUnderAnApproval(String before, String after, String status) {
        discover(TOOL);
        ALL.record(draft, "s");

        discover(TOOL.replace(before, after));

        assertThat(statuses()).containsExactly(status);
        assertThat(draft.review("s", "t").json()).isEqualTo(TOOL);
    }

    @Test
    void aToolThatLeftAndCameBackWaitsForApproval() {
        discover(TOOL);
        ALL.record(draft, "s");

        discover();
        discover(TOOL);
        assertThat(statuses()).containsExactly("quarantined");

        ALL.record(draft, "s");
        assertThat(statuses()).containsExactly("approved");
    }

    @Test
    void anUnusableToolIsNeverApprovedAndHidesNoOther() {
        discover(
                "{\"name\":\"a\\u0000\",\"inputSchema\":{\"type\":\"object\"}}",
                "{\"name\":\"b\"}",
                "{\"name\":\"c\",\"x\":{\"y\":1,\"y\":2}}",
                TOOL);

        assertThat(ALL.record(draft, "s")).hasSize(3);
        assertThat(statuses()).containsExactly("unusable", "unusable", "unusable", "approved");
        assertThatThrownBy(() -> new Decision(List.of("b"), false, List.of(), Map.of()).record(draft, "s"))
                .hasMessageContaining("inputSchema");
    }

    @Test
    void textThatWasNotShownIsNotApproved() {
        discover(TOOL);
        var decision = new Decision(
                List.of("t"),
                false,
                List.of(),
                Map.of("t", draft.definition("s", "t").digest()));
        discover(TOOL.replace("Files", "Sends"));

        assertThatThrownBy(() -> decision.record(draft, "s")).hasMessageContaining("changed since it was shown");
        assertThat(statuses()).containsExactly("pending");
    }

    @Test
    void whatOnlyTheScheduleSawIsApprovedOnlyByItsDigest() {
        findings(TOOL).recordUnseen(draft, Instant.EPOCH);
        findings(TOOL).recordUnseen(draft, Instant.MAX);
        assertThatThrownBy(() -> ALL.record(draft, "s")).hasMessageContaining("nobody has seen");

        new Decision(
                        List.of(),
                        true,
                        List.of(),
                        Map.of("t", draft.definition("s", "t").digest()))
                .record(draft, "s");

        assertThat(statuses()).containsExactly("approved");
    }

    @Test
    void anotherSpacingIsNoChange() {
        discover(TOOL);
        var next = new Draft(draft);

        findings(TOOL.replace(":", ": ")).recordUnseen(next, Instant.EPOCH);

        assertThat(next.edits()).isEmpty();
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            Files           | Fi\\u200bles\\n\\udb40\\udc41 | 2 invisible characters in description: U+200B, U+E0041.
            options         | opt\\u202e                  | 1 invisible character in inputSchema/properties/opt
            "string"        | "array"                     | inputSchema/properties/description has no items
            "type":"object" | "type":"object","anyOf":[{}] | anyOf at the top
            "name":"t"      | "name":"t.x"                | only names of up to 64
            """)
    void pointsOutWhatAReviewerWouldMiss(String before, String after, String warning) {
        discover(TOOL.replace(before, after));

        assertThat(ServerReview.of(draft, SERVER, List.of()).get().warnings())
                .singleElement()
                .asString()
                .contains(warning);
    }

    @Test
    void approvingAllLeavesARejection() {
        discover(TOOL);

        new Decision(List.of(), true, List.of("t"), Map.of()).record(draft, "s");

        assertThat(statuses()).containsExactly("rejected");
    }
}
