package dev.xokepoint.records;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PastedCodeTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "XK-7H2M-9QRT-C4W0",
                " `xk–7h2m–9qrt–c4wo`.\r\n",
                "7H2M 9QRT C4W0",
                "Access denied (reference code XK-7H2M-9QRT-C4W0), it says",
                "MCP error -31403: Access denied. XK-7H2M-\n  9QRT-C4W0",
                "{\"message\":\"Access denied: XK-7H2M-9QRT-C4W0\",\"data\":{\"referenceCode\":\"XK-7H2M-9QRT-C4W0\"}}",
                "https://gateway.example/records?code=XK%2D7H2M%2D9QRT%2DC4W0&page=2",
                "denied:\\nXK-7H2M-9QRT-C4W0\\n"
            })
    void findsTheCode(String pasted) {
        assertThat(PastedCode.findAll(pasted)).map(String::valueOf).containsExactly("XK-7H2M-9QRT-C4W0");
    }

    @Test
    void takesNoPartOfACodeForAnother() {
        assertThat(PastedCode.findAll("see XK-7H2M-9QRT-C4W or XK-7H2M-9QRT-C4W01"))
                .isEmpty();
        assertThat(PastedCode.findAll("XK-7H2M-9QRT-C4W0, XK-7H2M-9QRT-C4W1")).hasSize(2);
    }
}
