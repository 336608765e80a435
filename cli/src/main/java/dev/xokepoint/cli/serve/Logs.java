package dev.xokepoint.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.xokepoint.cli.terminal.Visible;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/// Sets up logback in code, which starts sooner than from XML. Libraries log only warnings, since
/// their chatter can hold tokens.
public final class Logs extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext context) {
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        context.getLogger("dev.xokepoint").setLevel(Level.toLevel(System.getenv("XOKEPOINT_LOG_LEVEL"), Level.INFO));
        var console = new ConsoleAppender<ILoggingEvent>();
        console.setTarget("System.err");
        use(context, console);
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /// Logs to this file instead of standard error, and starts a new one every 10 MB.
    public static void toFile(Path file) {
        var context = (LoggerContext) LoggerFactory.getILoggerFactory();
        var appender = new RollingFileAppender<ILoggingEvent>();
        appender.setContext(context);
        appender.setFile(file.toString());
        var size = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        size.start();
        appender.setRollingPolicy(new KeepOne(file));
        appender.setTriggeringPolicy(size);
        use(context, appender);
    }

    private static void use(LoggerContext context, OutputStreamAppender<ILoggingEvent> appender) {
        var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
        encoder.setContext(context);
        encoder.setCharset(UTF_8);
        encoder.setLayout(new Line());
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
            var text = new StringBuilder(Visible.of(event.getInstant() + " " + event.getLevel() + " "
                    + event.getLoggerName() + ": " + event.getFormattedMessage()));
            ThrowableProxyUtil.asString(event.getThrowableProxy())
                    .lines()
                    .forEach(line -> text.append("\n    ").append(Visible.of(line.replace("\t", "  "))));
            return text.append('\n').toString();
        }
    }
}
