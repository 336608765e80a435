package dev.xokepoint.pdp.gateways;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.pdp.v1.CallOutcome;
import dev.xokepoint.records.ReferenceCode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OutcomesTest {
    private static final Asker EDGE = new Asker("edge", "digest");

    private Instant now = Instant.parse("2027-01-01T00:00:00Z");
    private final List<Outcome> trail = new ArrayList<>();
    private final Outcomes outcomes = new Outcomes(new Receipts("key", () -> now), trail::add);
    private final String code = ReferenceCode.mint().toString();

    /// With a receipt from another PDP.
    private final CallOutcome.Builder outcome = CallOutcome.newBuilder()
            .setReceipt(new Receipts("key", () -> now).issue(EDGE, code))
            .setKind(CallOutcome.Kind.KIND_SUCCEEDED);

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"KIND_UNSPECIFIED", "UNRECOGNIZED"})
    void anOutcomeIsKeptOnceHoweverOftenItIsSent(CallOutcome.Kind kind) {
        outcome.setKind(kind).setMicros(7).setDetail("line\n".repeat(1000));

        for (int i = 0; i < 3; i++) {
            assertThat(outcomes.report(EDGE, outcome.build())).isEmpty();
        }

        assertThat(trail).singleElement().satisfies(kept -> {
            assertThat(kept.getReferenceCode()).isEqualTo(code);
            assertThat(Words.of(kept.getKind())).isEqualTo(Words.of(kind));
            assertThat(kept.getMicros()).isEqualTo(7);
            assertThat(kept.getDetail()).startsWith("line\\nline").hasSize(257);
        });
    }

    @Test
    void aReceiptServesOneGatewayOfOneInstallationForAnHour() {
        assertThat(outcomes.report(new Asker("other", "digest"), outcome.build()))
                .isPresent();
        assertThat(new Outcomes(new Receipts("another key", () -> now), trail::add).report(EDGE, outcome.build()))
                .isPresent();
        now = now.plus(Receipts.LIFETIME);
        assertThat(outcomes.report(EDGE, outcome.build())).isPresent();
        assertThat(trail).isEmpty();

        now = now.minusSeconds(1);
        assertThat(outcomes.report(EDGE, outcome.build())).isEmpty();
    }

    @Test
    void noEditOfAReceiptIsTaken() {
        var random = new Random(8);
        String receipt = outcome.getReceipt();
        for (int i = 0; i < 5000; i++) {
            int from = random.nextInt(receipt.length());
            String edited = new StringBuilder(receipt)
                    .replace(
                            from,
                            from + random.nextInt(3),
                            random.ints(random.nextInt(3), '-', 'g')
                                    .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                                    .toString())
                    .toString();

            assertThat(outcomes.report(EDGE, outcome.setReceipt(edited).build()).isEmpty())
                    .as(edited)
                    .isEqualTo(edited.equals(receipt));
        }
    }

    @Test
    void anOutcomeThatCannotBeTrueIsRejected() {
        assertThat(List.of(
                        outcome.clone().clearKind(),
                        outcome.clone().setKindValue(7),
                        outcome.clone().setMicros(-1),
                        outcome.clone().setMicros(3_600_000_001L)))
                .allMatch(wrong -> outcomes.report(EDGE, wrong.build()).isPresent());
        assertThat(trail).isEmpty();
    }
}
