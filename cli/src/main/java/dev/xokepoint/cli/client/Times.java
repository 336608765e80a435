package dev.xokepoint.cli.client;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/// Times as people type them.
final class Times {
    static final String EXPIRY_HELP = "When it ends: a time (2030-01-01T00:00:00Z), or a span from now (8h, 30d).";

    static final String SINCE_HELP = "A time (2030-01-01T00:00:00Z), or a span back from now (15m, 7d).";

    private static final String SPAN = "(?=.)(\\d{1,5}d)?(\\d{1,9}h)?(\\d{1,9}m)?(\\d{1,9}s)?";

    private Times() {}

    static final class Span implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            if (!text.matches(SPAN)) {
                throw new TypeConversionException("'" + text + "' is not a span such as 90s, 15m, 1h30m or 7d");
            }
            String iso = text.replaceFirst("^(\\d+d)?", "P$0T").replaceFirst("T$", "");
            return Duration.parse(iso.toUpperCase(Locale.ROOT));
        }
    }

    static final class Expiry implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            return text.matches(SPAN)
                    ? Instant.now().plus(new Span().convert(text)).truncatedTo(ChronoUnit.SECONDS)
                    : time(text);
        }
    }

    static final class Since implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            return text.matches(SPAN) ? Instant.now().minus(new Span().convert(text)) : time(text);
        }
    }

    private static Instant time(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException _) {
            throw new TypeConversionException(
                    "'" + text + "' is neither a time such as 2030-01-01T00:00:00Z nor a span such as 8h");
        }
    }
}
