package dev.xokepoint.mcp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.json.MalformedJsonException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScannerTest {
    private static final String MANY_ELEMENTS = "[" + "0,".repeat(100_000) + "0]";
    private static final String MANY_KEYS = "{" + "\"k\":0,".repeat(100_000) + "\"k\":0}";

    private static Value scan(String json) throws MalformedJsonException {
        byte[] bytes = json.getBytes(UTF_8);
        return Value.scan(bytes, bytes.length, 64);
    }

    private static String filled(String shape) {
        return shape.replace("ELEMENTS", MANY_ELEMENTS).replace("KEYS", MANY_KEYS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.",
                "--",
                "-",
                "+1",
                ".5",
                "01",
                "1e",
                "1e+",
                "1e+-1",
                "1.2.3",
                "- 1",
                "\"\\x\"",
                "\"\\u12g4\"",
                "\"\\u12",
                "\"\\",
                "\"a"
            })
    void refusesWhatIsNotJson(String json) {
        assertThatThrownBy(() -> scan(json)).hasMessage("it is not valid JSON");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-0", "10.50", "1e5", "-0.1E-07", "2e+3", "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u00eF\""})
    void acceptsEveryFormOfNumberAndEscape(String json) throws MalformedJsonException {
        assertThat(scan(json).json()).isEqualTo(json);
    }

    @ParameterizedTest
    @ValueSource(chars = {'"', '\\', 0, 31})
    void findsACharacterAnywhereInALongString(char special) throws MalformedJsonException {
        int length = 3 * Search.BLOCK + 20;
        for (int place = 0; place < length; place++) {
            String text = '"' + "x".repeat(place) + special + "x".repeat(length - place) + '"';
            assertThatThrownBy(() -> scan(text)).isInstanceOf(MalformedJsonException.class);
            assertThat(scan("[\"" + "x".repeat(place) + "\",\"" + "é".repeat(length) + "\"]")
                            .elements())
                    .hasSize(2);
        }
    }

    @Test
    void judgesEachCharacterAtEachPlaceInAWord() throws MalformedJsonException {
        for (char c = 0; c < 256; c++) {
            for (int place = 0; place < 20; place++) {
                String text = "x".repeat(place) + c + "x".repeat(20 - place);
                if (c < ' ' || Set.of('"', '\\').contains(c)) {
                    assertThatThrownBy(() -> scan('"' + text + '"')).isInstanceOf(MalformedJsonException.class);
                } else {
                    assertThat(scan('"' + text + '"').text()).isEqualTo(text);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ELEMENTS",
                "KEYS",
                "{\"result\":KEYS}",
                "{\"result\":{\"structuredContent\":{},\"content\":ELEMENTS}}",
                "{\"result\":{\"tools\":[KEYS]}}",
                "[{\"result\":{\"content\":[{\"annotations\":KEYS}]}}]"
            })
    void boundsWhatMayBeLookedInto(String shape) {
        assertThatThrownBy(() -> scan(filled(shape))).hasMessageContaining("limit of 100000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"result\":{\"structuredContent\":KEYS}}",
                "[{\"result\":{\"structuredContent\":{\"rows\":ELEMENTS}}}]",
                "{\"params\":{\"arguments\":{\"rows\":ELEMENTS}}}"
            })
    void aToolsOwnDataIsNotCounted(String shape) throws MalformedJsonException {
        assertThat(scan(filled(shape)).length()).isEqualTo(filled(shape).length());
    }
}
