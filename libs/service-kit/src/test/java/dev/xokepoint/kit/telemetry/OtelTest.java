package dev.xokepoint.kit.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.telemetry.Otel.Signal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtelTest {
    private static Otel otel(String variables) {
        return new Otel(Splitter.on(' ').withKeyValueSeparator('=').split(variables));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            OTEL_SERVICE_NAME=gateway                                                         | off
            OTEL_EXPORTER_OTLP_ENDPOINT=                                                      | off
            OTEL_EXPORTER_OTLP_LOGS_ENDPOINT=http://c:4318/v1/logs                            | off
            OTEL_EXPORTER_OTLP_ENDPOINT=http://c:4318 OTEL_SDK_DISABLED=TRUE                  | off
            OTEL_EXPORTER_OTLP_ENDPOINT=http://c:4318 OTEL_TRACES_EXPORTER=none               | off
            OTEL_EXPORTER_OTLP_ENDPOINT=http://c:4318                                         | http/protobuf
            OTEL_TRACES_EXPORTER=otlp                                                         | http/protobuf
            OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=http://c:4317                                  | grpc
            OTEL_EXPORTER_OTLP_ENDPOINT=http://c:4317 OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf | http/protobuf
            """)
    void nothingIsSentUnlessSomewhereIsNamed(String variables, String expected) {
        Otel otel = otel(variables);

        assertThat(otel.wantsTraces() ? otel.protocol(Signal.TRACES) : "off").isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=http://c:4318/v1/traces          | off
            OTEL_EXPORTER_OTLP_ENDPOINT=http://c:4318 OTEL_LOGS_EXPORTER=none   | off
            OTEL_EXPORTER_OTLP_ENDPOINT=http://c:4318 OTEL_TRACES_EXPORTER=none | http/protobuf
            OTEL_EXPORTER_OTLP_LOGS_ENDPOINT=http://c:4317                      | grpc
            """)
    void logsHaveVariablesOfTheirOwn(String variables, String expected) {
        Otel otel = otel(variables);

        assertThat(otel.wants(Signal.LOGS) ? otel.protocol(Signal.LOGS) : "off").isEqualTo(expected);
    }

    @Test
    void aMistakeStopsTheStartAndIsNamed() {
        assertThatThrownBy(() -> otel("OTEL_TRACES_EXPORTER=otpl").startTracing("pep"))
                .isInstanceOf(StartException.class)
                .hasMessageContaining("otpl");
    }
}
