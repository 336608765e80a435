package dev.xokepoint.policy.relations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.proto.catalog.v1.Fence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RelationTest {
    private static final List<String> PIECES =
            List.of("a", "/", "%", "%2f", "#", ":", "*", " ", "é", "%u00e9", "\ud800", "?", "=", "x".repeat(130));

    @Test
    void theSpellingIsAStoredFormat() {
        assertThat(Relation.delegation("corp/José", "triage"))
                .isEqualTo(new Relation("subject:corp%2fJos%u00e9", "delegator", "agent:triage"));
        assertThat(Relation.resource("triage", "github", "create_issue", "repo", "acme/web"))
                .isEqualTo(new Relation("agent:triage", "grantee", "resource:github/create_issue/repo/acme%2fweb"));
        Fence fence = Fence.newBuilder().setSerial(12).setSnapshot(7).build();
        assertThat(Fences.relation(fence).user()).isEqualTo("revision:12.7.unsettled");
        assertThat(Fences.parse("revision:12.7.unsettled")).isEqualTo(fence);
    }

    @Test
    void differentNamesNeverShareAnIdAndEveryIdIsPlain() {
        var random = new Random(2);
        Map<String, List<String>> seen = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            List<String> names = List.of(text(random), text(random));
            String object = Relation.grant("agent", names.get(0), names.get(1)).object();

            assertThat(object).matches("tool:[A-Za-z0-9._%/=-]{1,240}");
            assertThat(seen.computeIfAbsent(object, _ -> names)).isEqualTo(names);
        }
    }

    private static String text(Random random) {
        return String.join(
                "",
                random.ints(random.nextInt(4), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .toList());
    }
}
