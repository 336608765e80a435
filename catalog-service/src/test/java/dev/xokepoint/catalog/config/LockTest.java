package dev.xokepoint.catalog.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.catalog.review.Fetcher;
import dev.xokepoint.proto.catalog.v1.Server.Transport;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockTest {
    private static final String LOCK = """
            {
              "apiVersion": "xokepoint/v1",
              "servers": {
                "s": {
                  "protocolVersion": "2025-11-25",
                  "tools": {
                    "t": {
                      "description": "Caf\u00e9\\u200b",
                      "inputSchema": {
                        "maximum": 9007199254740993.10,
                        "properties": {},
                        "type": "object"
                      },
                      "name": "t"
                    }
                  },
                  "transport": "streamable_http",
                  "url": "https://example.com/mcp"
                }
              }
            }
            """;

    @Test
    void isWrittenAsItWasReadHoweverItWasSaved() {
        for (String saved : List.of(LOCK, "\uFEFF" + LOCK.replace("\n", "\r\n"), LOCK.replace("  ", "\t"))) {
            assertThat(LockWriter.write(Lock.read(saved)).lock()).isEqualTo(LOCK);
        }
    }

    @Test
    void anyDefinitionKeepsItsDigest() {
        var random = new Random(5);
        var numbers = List.of("1", "1.0", "1e2", "1.0e1", "-0.0", "-0", "1E-400", "123456789012345678901234567890");
        ItemMap items = Lock.read(LOCK);
        for (int round = 0; round < 500; round++) {
            String text = random.ints(6, 0, random.nextBoolean() ? 0x100 : 0x10000)
                    .mapToObj("\\u%04x"::formatted)
                    .collect(Collectors.joining());
            String json = "{\"name\":\"t\",\"inputSchema\":{\"type\":\"object\"},\"_meta\":{\"z\":\"%s\",\"n\":[%s]}}"
                    .formatted(text, numbers.get(round % numbers.size()));
            var fetched =
                    Fetcher.definition(items.server("s"), Transport.TRANSPORT_STREAMABLE_HTTP, json.getBytes(UTF_8));
            var review = new Item.Review("s", "t", json, fetched.digest(), Item.Review.State.APPROVED);
            items.set(review.key(), review);

            ItemMap read = Lock.read(LockWriter.write(items).lock());

            assertThat(read.review("s", "t").digest()).as(json).isEqualTo(fetched.digest());
        }
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            "servers"       | // ours "servers"           | not valid JSON at line 3
            "url"           | "digest": "00", "url"       | unknown key "digest"
            "name": "t"     | "name": "u"                 | whose "name" is "t"
            "name": "t"     | "name": "t", "name": "t"    | duplicate key at line 14
            "object"        | "string"                    | cannot be approved
            streamable_http | stdio                       | streamable_http or http_sse
            2025-11-25      | 2025                        | "protocolVersion"
            https:          | ftp:                        | Server "s"
            xokepoint/v1    | xokepoint/v2                | "apiVersion"
            """)
    void namesAMistake(String before, String after, String message) {
        var refusal = catchThrowableOfType(RefusedException.class, () -> Lock.read(LOCK.replace(before, after)));

        assertThat(refusal.mistakes())
                .map(Mistake::message)
                .singleElement()
                .asString()
                .contains(message);
    }
}
