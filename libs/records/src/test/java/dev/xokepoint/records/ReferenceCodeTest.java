package dev.xokepoint.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceCodeTest {
    @Test
    void anyCodeReadsBackAndIsTheKeyOfItsOwnTrace() {
        var random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            var code = new ReferenceCode(random.nextLong() & ReferenceCode.MASK);

            assertThat(ReferenceCode.parse(code.toString())).contains(code);
            assertThat(ReferenceCode.parseTyped(code.toString())).contains(code);
            assertThat(Trace.key(Trace.of("", code).id())).isEqualTo(code.bits());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"xk-7h2m-9qrt-c401", " (XK-7H2M-9QRT-C4OI).", "7H2M9QRTC401", "XK–7H2M–9QRT–C401"})
    void aTypedCodeIsUnderstood(String typed) {
        assertThat(ReferenceCode.parseTyped(typed)).map(Object::toString).contains("XK-7H2M-9QRT-C401");
        assertThat(ReferenceCode.parse(typed)).isEmpty();
    }

    @Test
    void onlyAValidTraceparentIsContinued() {
        String id = "4bf92f3577b34da6a3ce929d0e0e4736";
        var code = ReferenceCode.mint();

        assertThat(Trace.of("00-" + id + "-00f067aa0ba902b7-01", code).child())
                .matches("00-" + id + "-[0-9a-f]{16}-01");
        assertThat(Trace.of("00-" + id + "-00f067aa0ba902b7-01\r\nX: y", code).id())
                .isNotEqualTo(id);
    }
}
