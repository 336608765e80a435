package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.config.ConfigurationTest.FILE;
import static dev.xokepoint.catalog.config.ConfigurationTest.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.History.Authored;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
    private static Draft plan(String from, String to) {
        var draft = new Draft(read(from));
        Apply.replace(draft, read(to));
        return draft;
    }

    private static boolean widens(String from, String to) {
        return Step.of(plan(from, to).edits()).stream().anyMatch(Step::widens);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            mode: enforce  | mode: report-only       | true  | false
            mode: enforce  | enabled: false          | false | true
            mode: enforce  | clients: {local: bot}   | true  | false
            2030           | 2031                    | true  | false
            [acme/web]     | [acme/web, acme/api]    | true  | false
            [acme/web]     | any                     | true  | false
            args.closed    | args.locked             | true  | true
            args.repo      | args.name               | true  | true
            example.com    | example.org             | true  | true
            45s            | 50s                     | false | false
            """)
    void marksEveryWidening(String before, String after, boolean forth, boolean back) {
        String changed = FILE.replace(before, after);

        assertThat(Step.of(plan(FILE, changed).edits()))
                .singleElement()
                .extracting(Step::detail)
                .asString()
                .contains(" -> ");
        assertThat(widens(FILE, changed)).isEqualTo(forth);
        assertThat(widens(changed, FILE)).isEqualTo(back);
    }

    @Test
    void aPlanReachesTheFileAndMarksWhateverAllowsMore() {
        var random = new Random(2);
        int widened = 0;
        for (int round = 0; round < 120; round++) {
            var from = Policy.random(random);
            var to = Policy.random(random);
            Draft draft = plan(from.text(), to.text());

            assertThat(List.of(Kind.values()).stream().flatMap(kind -> draft.all(kind).stream()))
                    .containsExactlyElementsOf(read(to.text()).all());
            if (!from.allowed().containsAll(to.allowed())) {
                assertThat(Step.of(draft.edits())).anyMatch(Step::widens);
                widened++;
            }
        }
        assertThat(widened).isGreaterThan(20);
    }

    private record Policy(boolean enabled, boolean reportOnly, int lastYear, List<String> repos) {
        static Policy random(Random random) {
            var repos = List.of(List.of("c"), List.of("a"), List.of("b"), List.of("a", "b"));
            return new Policy(
                    random.nextInt(4) > 0,
                    random.nextInt(4) == 0,
                    2030 + random.nextInt(3),
                    repos.get(random.nextInt(4)));
        }

        String text() {
            return FILE.replace("mode: enforce", "enabled: " + enabled + (reportOnly ? "\n    mode: report-only" : ""))
                    .replace("2030", String.valueOf(lastYear))
                    .replace("[acme/web]", repos.toString());
        }

        Set<String> allowed() {
            Set<String> calls = new TreeSet<>();
            for (int year = 2030; enabled && year <= lastYear; year++) {
                for (String repo : reportOnly ? List.of("a", "b", "c", "d") : repos) {
                    calls.add(repo + year);
                }
            }
            return calls;
        }
    }

    @Test
    void aNewUrlVoidsReviewsAndNothingElseDoes() {
        var current = read(FILE);
        var review = new Item.Review("github", "create", "{}", "digest", Item.Review.State.APPROVED);
        current.set(review.key(), review);
        var moved = new Draft(current);
        var stayed = new Draft(current);

        assertThat(Apply.replace(moved, read(FILE.replace(".com", ".org")))).hasSize(1);
        assertThat(Apply.replace(stayed, read(FILE.replace("45s", "1m")))).isEmpty();
        assertThat(moved.review("github", "create")).isNull();
        assertThat(stayed.review("github", "create")).isEqualTo(review);
    }

    @ParameterizedTest(name = "{0} as {1}")
    @CsvSource(delimiter = '|', textBlock = """
            consent: any  | mode: enforce              | true
            enabled: true | enabled: false             | true
            name: bot     | name: other                | false
            idp.test      | other.test                 | false
            name: corp    | name: other                | false
            """)
    void aConsentGoesOnlyWithItsAgentOrItsIssuer(String before, String after, boolean stays) {
        String file = """
                apiVersion: xokepoint/v1
                connections: [{name: corp, enabled: true, issuer: "https://idp.test"}]
                agents: [{name: bot, consent: any}]
                """;
        var current = read(file);
        var consent = new Item.Consent("bot", "corp/ann", Instant.EPOCH);
        current.set(consent.key(), consent);
        var draft = new Draft(current);

        Apply.replace(draft, read(file.replace(before, after)));

        assertThat(draft.edits()).isNotEmpty();
        assertThat(draft.get(consent.key())).isEqualTo(stays ? consent : null);
    }

    @Test
    void onlyUndoingAChangeByHandIsAConflict() {
        var disabled = Item.Agent.plain("triage").with(false, false);
        var byHand = List.of(new Authored(
                new Author("local/admin", "agent"), new Edit(disabled.key(), Item.Agent.plain("triage"), disabled)));
        String current = FILE.replace("mode: enforce", "enabled: false");

        assertThat(Drift.undoneBy(plan(current, FILE), byHand))
                .containsExactly("agent triage was last changed by local/admin (agent)");
        assertThat(Drift.undoneBy(
                        plan(current, current.replace("enabled:", "mode: report-only\n    enabled:")), byHand))
                .isEmpty();
    }
}
