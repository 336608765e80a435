package dev.xokepoint.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.TypeConversionException;

class TimesTest {
    @ParameterizedTest
    @CsvSource({"90s, 90", "15m, 900", "1h30m, 5400", "7d, 604800", "1d1s, 86401"})
    void readsSpans(String text, long seconds) {
        assertThat(new Times.Span().convert(text)).hasSeconds(seconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "60", "-1h", "1m1h", "2030-01-01", "2030-01-01T00:00:00"})
    void refusesAnExpiryThatItWouldHaveToGuess(String text) {
        assertThatThrownBy(() -> new Times.Expiry().convert(text)).isInstanceOf(TypeConversionException.class);
    }
}
