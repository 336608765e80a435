package dev.xokepoint.catalog.issuer;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedirectUrisTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://app.test/cb          | https://app.test/cb                    | true
            https://app.test/cb          | https://app.test:443/cb                | false
            https://app.test/cb          | https://APP.test/cb                    | false
            https://app.test/cb          | https://app.test/cb/                   | false
            https://app.test/cb          | https://app.test/cb?x=1                | false
            cursor://app.id/cb           | cursor://app.id/cb                     | true
            http://127.0.0.1/cb          | http://127.0.0.1:5000/cb               | true
            http://localhost:8787/cb     | http://localhost:1/cb                  | true
            http://[::1]/cb              | http://[::1]:5000/cb                   | true
            http://127.0.0.1/cb          | http://localhost/cb                    | false
            http://127.0.0.1/cb          | http://127.0.0.1:99999/cb              | false
            http://127.0.0.1/cb          | http://127.0.0.1:80@evil.test/cb       | false
            http://localhost/cb          | http://localhost.evil.test/cb          | false
            http://127.0.0.1/cb/*        | http://127.0.0.1:5000/cb/a-B_1         | true
            http://127.0.0.1/cb/*        | http://127.0.0.1/cb                    | false
            http://127.0.0.1/cb/*        | http://127.0.0.1/cb/                   | false
            http://127.0.0.1/cb/*        | http://127.0.0.1/cb/*                  | false
            http://127.0.0.1/cb/*        | http://127.0.0.1/cb/a/b                | false
            http://127.0.0.1/cb/*        | http://127.0.0.1/cb/..                 | false
            http://127.0.0.1/cb/*        | http://127.0.0.1/cb/%2e%2e             | false
            http://127.0.0.1/cb/*        | http://127.0.0.1/cb/a?b                | false
            https://app.test/cb/*        | https://app.test/cb/a                  | false
            javascript://x/%0aalert(1)   | javascript://x/%0aalert(1)             | false
            """)
    void matchesExactlyButForLoopback(String listed, String asked, boolean covered) {
        assertThat(RedirectUris.cover(List.of(listed), asked)).isEqualTo(covered);
    }

    @Test
    void whateverIsCoveredLeadsToTheListedPlace() {
        var random = new Random(7);
        List<String> pieces =
                List.of("/", "\\", "@", ":", ".", "..", "?", "#", "%2f", "*", "\n", "8", "a", "evil.test");
        int covered = 0;
        for (int i = 0; i < 20_000; i++) {
            var asked = new StringBuilder("http://localhost:80/cb/id");
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                asked.insert(random.nextInt(asked.length() + 1), pieces.get(random.nextInt(pieces.size())));
            }
            if (RedirectUris.cover(List.of("http://localhost/cb/*"), asked.toString())) {
                covered++;
                URI uri = URI.create(asked.toString()).normalize();
                assertThat(uri)
                        .hasScheme("http")
                        .hasHost("localhost")
                        .hasNoUserInfo()
                        .hasNoQuery()
                        .hasNoFragment();
                assertThat(uri.getPath()).matches("/cb/[^/]+");
            }
        }
        assertThat(covered).isGreaterThan(100);
    }
}
