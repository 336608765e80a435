package dev.xokepoint.cli.serve;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Invisible;
import java.util.function.Function;

/// An entry as one line of JSON.
final class JsonLine extends LayoutBase<ILoggingEvent> {
    private final Function<ILoggingEvent, String> service;

    JsonLine(Function<ILoggingEvent, String> service) {
        this.service = service;
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        var entry = Json.TRUSTED
                .mapper()
                .createObjectNode()
                .put("time", event.getInstant().toString())
                .put("level", event.getLevel().toString())
                .put("service", service.apply(event))
                .put("logger", event.getLoggerName())
                .put("message", event.getFormattedMessage());
        if (event.getKeyValuePairs() != null) {
            event.getKeyValuePairs().forEach(pair -> entry.put(pair.key, String.valueOf(pair.value)));
        }
        if (event.getThrowableProxy() != null) {
            entry.put("exception", ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
        return Invisible.spelled(entry.toString()) + "\n";
    }
}
