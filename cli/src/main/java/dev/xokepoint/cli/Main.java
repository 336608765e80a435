package dev.xokepoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.cli.backup.BackupCommand;
import dev.xokepoint.cli.backup.MigrateCommand;
import dev.xokepoint.cli.backup.RestoreCommand;
import dev.xokepoint.cli.client.AdminTokenCommands;
import dev.xokepoint.cli.client.AgentCommands;
import dev.xokepoint.cli.client.ApplyCommand;
import dev.xokepoint.cli.client.AuditCommands;
import dev.xokepoint.cli.client.ConfirmRestoreCommand;
import dev.xokepoint.cli.client.ConnectCommand;
import dev.xokepoint.cli.client.ConsoleCommand;
import dev.xokepoint.cli.client.DelegateCommand;
import dev.xokepoint.cli.client.ExplainCommand;
import dev.xokepoint.cli.client.ExportCommand;
import dev.xokepoint.cli.client.GatewayCommands;
import dev.xokepoint.cli.client.GrantCommand;
import dev.xokepoint.cli.client.HistoryCommand;
import dev.xokepoint.cli.client.KeyCommands;
import dev.xokepoint.cli.client.LockCommand;
import dev.xokepoint.cli.client.LoginCommands;
import dev.xokepoint.cli.client.PlanCommand;
import dev.xokepoint.cli.client.ReplayCommand;
import dev.xokepoint.cli.client.ReviewCommand;
import dev.xokepoint.cli.client.RevokeCommand;
import dev.xokepoint.cli.client.RollbackCommand;
import dev.xokepoint.cli.client.SecretCommands;
import dev.xokepoint.cli.client.ServerCommands;
import dev.xokepoint.cli.client.SuggestCommand;
import dev.xokepoint.cli.client.SuspensionCommands;
import dev.xokepoint.cli.client.TokenCommand;
import dev.xokepoint.cli.serve.ServeCommand;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.cli.trial.TestCommand;
import dev.xokepoint.cli.up.UpCommand;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Trust;
import java.io.Console;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        name = "xokepoint",
        description = "An authorization gateway between AI agents and MCP servers.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "New here? Try: xokepoint up --demo",
            "For a remote instance, set XOKEPOINT_URL and run: xokepoint login"
        })
public final class Main extends Invocation {
    private static final List<Class<?>> COMMANDS = List.of(
            UpCommand.class,
            ServeCommand.class,
            ConsoleCommand.class,
            ServerCommands.class,
            ReviewCommand.class,
            LockCommand.class,
            PlanCommand.class,
            ApplyCommand.class,
            ExportCommand.class,
            HistoryCommand.class,
            RollbackCommand.class,
            AgentCommands.class,
            DelegateCommand.class,
            GrantCommand.class,
            RevokeCommand.class,
            SuspensionCommands.Suspend.class,
            SuspensionCommands.Resume.class,
            SecretCommands.class,
            TokenCommand.class,
            ConnectCommand.class,
            LoginCommands.Login.class,
            LoginCommands.Logout.class,
            LoginCommands.WhoAmI.class,
            AdminTokenCommands.class,
            GatewayCommands.class,
            KeyCommands.class,
            ExplainCommand.class,
            TestCommand.class,
            AuditCommands.class,
            SuggestCommand.class,
            ReplayCommand.class,
            MigrateCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ConfirmRestoreCommand.class,
            SchemaCommand.class,
            CompletionCommand.class,
            HelpCommand.class);

    private Main(
            Map<String, String> environment, PrintWriter out, PrintWriter err, Supplier<@Nullable Console> console) {
        super(environment, out, err, console);
    }

    public static void main(String[] args) {
        var out = new PrintWriter(System.out, true, UTF_8);
        var err = new PrintWriter(System.err, true, UTF_8);
        System.exit(new Main(System.getenv(), out, err, System::console).execute(args));
    }

    /// Runs a command in this JVM, without a terminal, and returns its exit code.
    public static int run(Map<String, String> environment, PrintWriter out, PrintWriter err, String... args) {
        return new Main(environment, out, err, () -> null).execute(args);
    }

    /// The tree of every command, to look at and not to run.
    public static CommandLine commands() {
        var nowhere = new PrintWriter(Writer.nullWriter());
        return new Main(Map.of(), nowhere, nowhere, () -> null).tree();
    }

    private CommandLine tree(String... args) {
        var root = new CommandLine(this);
        needed(args).forEach(root::addSubcommand);
        return root;
    }

    private int execute(String... args) {
        return tree(args)
                .setOut(out())
                .setErr(err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(this::run)
                .setParameterExceptionHandler((mistake, _) -> misused(mistake, List.of(args)))
                .setExecutionExceptionHandler((failure, _, _) -> failed(failure))
                .execute(args);
    }

    private int run(ParseResult parsed) {
        try {
            Trust.install(new Settings(environment()));
        } catch (StartException e) {
            throw new ExecutionException(parsed.commandSpec().commandLine(), "", e);
        }
        return new RunLast().execute(parsed);
    }

    /// Reading every command's options would take a third of the time of a short one.
    private static List<Class<?>> needed(String... args) {
        String name = IntStream.range(0, args.length)
                .filter(i -> !args[i].startsWith("-") && (i == 0 || !args[i - 1].equals("--data")))
                .mapToObj(i -> args[i])
                .findFirst()
                .orElse("");
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> command != HelpCommand.class && command != CompletionCommand.class)
                .filter(command -> command.getAnnotation(Command.class).name().equals(name))
                .toList();
        return named.isEmpty() ? COMMANDS : named;
    }

    private int misused(ParameterException mistake, List<String> args) {
        CommandLine command = mistake.getCommandLine();
        complain(String.valueOf(mistake.getMessage()));
        if (!UnmatchedArgumentException.printSuggestions(mistake, err())) {
            command.usage(err());
        }
        // A script that runs plan takes 2 for "there are changes", whichever word it has mistyped.
        boolean planning = args.contains("plan") || args.contains("--exit-code");
        return planning ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.USAGE;
    }

    private int failed(Exception failure) throws Exception {
        if (!(failure instanceof CommandException || failure instanceof StartException)) {
            throw failure;
        }
        complain(String.valueOf(failure.getMessage()));
        if (failure instanceof CommandException refusal) {
            refusal.details().forEach(detail -> err().println("  " + Invisible.spelled(detail)));
        }
        return CommandLine.ExitCode.SOFTWARE;
    }

    private void complain(String message) {
        err().println("xokepoint: " + Invisible.spelled(message));
    }
}
