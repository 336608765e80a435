package dev.xokepoint.mcp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SseParserTest {
    private static final String STREAM = """
        \ufeffdata: first

        id: 1
        data:

        : keepalive

        event: ping
        data: ping

        data: typed afterwards
        event: endpoint

        event: message
        data:é
        database: no
        data:  two

        data: never ended
        """;

    private final List<String> events = new ArrayList<>();

    private SseParser parser(int limit) {
        events.clear();
        return new SseParser(limit, (bytes, length) -> events.add(new String(bytes, 0, length, UTF_8)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r", "\r\n"})
    void givesTheSameEventsWhereverTheStreamIsCut(String lineEnd) {
        byte[] stream = STREAM.replace("\n", lineEnd).getBytes(UTF_8);
        for (int first = 0; first <= stream.length; first++) {
            for (int second = first; second <= stream.length; second++) {
                var parser = parser(100);
                parser.feed(Unpooled.wrappedBuffer(stream, 0, first));
                parser.feed(Unpooled.wrappedBuffer(stream, first, second - first));
                parser.feed(Unpooled.wrappedBuffer(stream, second, stream.length - second));

                assertThat(events).as("cut at %d and %d", first, second).isEqualTo(List.of("first", "é\n two"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r", "\r\n"})
    void keepsLongEventsWholeInReadsOfAnySize(String lineEnd) {
        var random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            List<String> sent = Stream.generate(() -> line(random) + "\n" + line(random))
                    .limit(3)
                    .toList();
            ByteBuf stream = Unpooled.copiedBuffer(
                    sent.stream()
                            .map(event -> ("data:" + event.replace("\n", "\ndata:") + "\n\n").replace("\n", lineEnd))
                            .collect(Collectors.joining()),
                    UTF_8);
            var parser = parser(1 << 20);
            while (stream.isReadable()) {
                parser.feed(stream.readSlice(Math.min(stream.readableBytes(), 1 + upTo(random, 17))));
            }
            assertThat(events).isEqualTo(sent);
        }
    }

    private static String line(Random random) {
        return random.ints(upTo(random, 17), 'a', 'z')
                .collect(() -> new StringBuilder("é\t"), StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    /// Small numbers come as often as large ones.
    private static int upTo(Random random, int bits) {
        return random.nextInt(2 << random.nextInt(bits));
    }

    @Test
    void limitsTheDataOfEachEventAndNothingElse() {
        var parser = parser(4);

        assertThat(parser.feed(Unpooled.copiedBuffer(": a long comment\ndata: 1234\n\ndata: 5678\n\n", UTF_8)))
                .isTrue();
        assertThat(parser.feed(Unpooled.copiedBuffer("data: 12\ndata: 34\n\n", UTF_8)))
                .isFalse();
        assertThat(events).containsExactly("1234", "5678");
    }
}
