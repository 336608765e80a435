package dev.xokepoint.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.Layout;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/// Sets up logback in code, which starts sooner than from XML. Libraries log only warnings, since
/// their chatter can hold tokens.
public final class Logs extends ContextAwareBase implements Configurator {
    public static final String FORMAT = "LOG_FORMAT";
    public static final String TEXT = "text";
    private static final String JSON = "json";

    @Override
    public ExecutionStatus configure(LoggerContext context) {
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        context.getLogger("dev.xokepoint").setLevel(Level.toLevel(System.getenv("XOKEPOINT_LOG_LEVEL"), Level.INFO));
        // It would log a stack trace for each export that fails. WatchedExporter says it once.
        context.getLogger("io.opentelemetry.exporter").setLevel(Level.OFF);
        // It would log one for each message that is too large, which any stranger can send.
        context.getLogger("io.grpc.netty.shaded.io.grpc.netty.NettyServerStream")
                .setLevel(Level.ERROR);
        toConsole(context, new Line());
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /// Logs one service to standard error, in JSON by default.
    static void toConsole(Role role, Settings settings) {
        toConsole((LoggerContext) LoggerFactory.getILoggerFactory(), layout(settings, JSON, _ -> role.word()));
    }

    private static void toConsole(LoggerContext context, Layout<ILoggingEvent> layout) {
        var console = new ConsoleAppender<ILoggingEvent>();
        console.setTarget("System.err");
        use(context, console, layout);
    }

    private static Layout<ILoggingEvent> layout(
            Settings settings, String fallback, Function<ILoggingEvent, String> service) {
        String format = settings.find(FORMAT).orElse(fallback);
        return switch (format) {
            case JSON -> new JsonLine(service);
            case TEXT -> new Line();
            default ->
                throw new StartException(Settings.PREFIX + FORMAT + " must be json or text, not '" + format + "'.");
        };
    }

    /// Where services share a JVM, the logger tells them apart. What they share is logged as `up`.
    private static String serviceOf(ILoggingEvent event) {
        return Stream.of(Role.values())
                .map(Role::word)
                .filter(service -> event.getLoggerName().startsWith("dev.xokepoint." + service + "."))
                .findAny()
                .orElse("up");
    }

    /// Logs to this file instead of standard error, and starts a new one every 10 MB.
    public static void toFile(Path file, Settings settings) {
        var context = (LoggerContext) LoggerFactory.getILoggerFactory();
        var appender = new RollingFileAppender<ILoggingEvent>();
        appender.setContext(context);
        appender.setFile(file.toString());
        var size = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        size.start();
        appender.setRollingPolicy(new KeepOne(file));
        appender.setTriggeringPolicy(size);
        use(context, appender, layout(settings, TEXT, Logs::serviceOf));
    }

    private static void use(
            LoggerContext context, OutputStreamAppender<ILoggingEvent> appender, Layout<ILoggingEvent> layout) {
        var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
        encoder.setContext(context);
        encoder.setCharset(UTF_8);
        encoder.setLayout(layout);
        appender.setContext(context);
        appender.setEncoder(encoder);
        appender.start();
        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.detachAndStopAllAppenders();
        root.addAppender(appender);
    }

    /// Logback's own policies read the path as a pattern, and fail on a folder with `%` in its name.
    private static final class KeepOne extends RollingPolicyBase {
        private final Path file;

        KeepOne(Path file) {
            this.file = file;
        }

        @Override
        public void rollover() {
            file.toFile().renameTo(Path.of(file + ".1").toFile());
        }

        @Override
        public String getActiveFileName() {
            return file.toString();
        }
    }

    /// Only an entry's first line starts in the first column, whatever its message or exception holds.
    static final class Line extends LayoutBase<ILoggingEvent> {
        @Override
        public String doLayout(ILoggingEvent event) {
            var text = new StringBuilder(Invisible.spelled(event.getInstant() + " " + event.getLevel() + " "
                    + event.getLoggerName() + ": " + event.getFormattedMessage()));
            if (event.getKeyValuePairs() != null) {
                event.getKeyValuePairs()
                        .forEach(pair -> text.append(Invisible.spelled(" " + pair.key + "=" + pair.value)));
            }
            ThrowableProxyUtil.asString(event.getThrowableProxy())
                    .lines()
                    .forEach(line -> text.append("\n    ").append(Invisible.spelled(line.replace("\t", "  "))));
            return text.append('\n').toString();
        }
    }
}
