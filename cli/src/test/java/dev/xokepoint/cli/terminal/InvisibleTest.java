package dev.xokepoint.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Invisible;
import java.util.Random;
import org.junit.jupiter.api.Test;

class InvisibleTest {
    @Test
    void spellsOutWhatATerminalWouldObeyOrHide() {
        String hidden = new String(new int[] {0x1b, '\r', '\n', 0x9b, 0x202e, 0x200b, 0xfe0f, 0xe0041}, 0, 8);

        assertThat(Invisible.spelled(hidden)).isEqualTo("\\u001b\\u000d\\n\\u009b\\u202e\\u200b\\ufe0f\\udb40\\udc41");
        assertThat(Invisible.spelled("Grüße, 世界 🙂")).isEqualTo("Grüße, 世界 🙂");
    }

    @Test
    void jsonKeepsItsMeaning() {
        var random = new Random(1);
        var mapper = Json.TRUSTED.mapper();
        for (int round = 0; round < 500; round++) {
            int[] points = random.ints(20, 0, 1 << (5 + round % 16))
                    .filter(point -> point < 0xD800 || point > 0xDFFF)
                    .toArray();
            String text = new String(points, 0, points.length);

            String shown = Invisible.spelled(mapper.writeValueAsString(text));

            assertThat(mapper.readTree(shown).asString()).isEqualTo(text);
            assertThat(shown).doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
        }
    }
}
