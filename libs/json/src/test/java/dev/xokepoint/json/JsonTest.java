package dev.xokepoint.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
    private final Json json = new Json(3);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":{"b":1,"\\u0062":2}} | duplicate key
            [[[[1]]]]                 | limit of 3
            {"a":"À¯"}                | UTF-8
            {"a":1} {"a":2}           | not valid JSON
            {"a":canary}              | not valid JSON
            {"a":1e99999999999}       | ''
            """)
    void whatParsersDisagreeOnIsRefusedWithoutQuotingIt(String text, String cause) {
        assertThatThrownBy(() -> json.read(text.getBytes(ISO_8859_1)))
                .isInstanceOf(MalformedJsonException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("canary");
    }

    @Test
    void anOverlongKeyIsRefused() {
        assertThatThrownBy(() -> json.read(("{\"" + "k".repeat(2000) + "\":1}").getBytes(ISO_8859_1)))
                .hasMessageContaining("1024");
    }

    @Test
    void noOtherEncodingIsGuessed() {
        assertThatThrownBy(() -> json.read("{}".getBytes(UTF_16LE))).isInstanceOf(MalformedJsonException.class);
    }
}
