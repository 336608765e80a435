package dev.xokepoint.policy.cel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.policy.PolicyException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest {
    @ParameterizedTest
    @CsvSource({
        "/data/x, true",
        "/data/x/a.txt, true",
        "/data/x/.hidden/a..b, true",
        "/data/x/100% sure, true",
        "/data/xy, false",
        "/data, false",
        "/data/x/../y, false",
        "/data/x/.., false",
        "/data/x/..;/y, false",
        "/data/x/./a, false",
        "/data/x//a, false",
        "/data/x/a\\b, false",
        "/data/x/%2e%2e/y, false",
        "/data/x/%u002e, false"
    })
    void underMatchesWholeSegmentsOfPlainPaths(String path, boolean under) {
        assertThat(Paths.isUnder(path, "/data/x")).isEqualTo(under);
        assertThat(Paths.isUnder(path, "/data/x/")).isEqualTo(under);
    }

    private static URI fill(Object value) throws Exception {
        return FactUrl.compile("https://facts.test/repos/{a}?q={b}", Map.of("a", "args.v", "b", "args.v"))
                .fill(_ -> Optional.of(Map.of("v", value)));
    }

    @Test
    void aParameterFillsOnlyItsOwnPlace() throws Exception {
        assertThat(fill("a/b c?d=1&{b}#é"))
                .hasToString("https://facts.test/repos/%1$s?q=%1$s".formatted("a%2Fb%20c%3Fd%3D1%26%7Bb%7D%23%C3%A9"));
        assertThat(fill(7.0)).hasToString("https://facts.test/repos/7?q=7");
        for (Object unusable : List.of("", "..", "../admin", "a\r\nb", List.of())) {
            assertThatThrownBy(() -> fill(unusable)).isInstanceOf(ExpressionFailedException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://{a}.facts.test/",
                "https://facts.test{a}",
                "https://facts.test/{b}",
                "https://facts.test/ {a}"
            })
    void aParameterCannotChooseTheHost(String url) {
        assertThatThrownBy(() -> FactUrl.compile(url, Map.of("a", "args.v"))).isInstanceOf(PolicyException.class);
    }
}
