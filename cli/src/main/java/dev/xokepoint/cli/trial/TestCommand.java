package dev.xokepoint.cli.trial;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Subcommand;
import dev.xokepoint.kit.Invisible;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "test",
        description = "Judge cases by a configuration and its lock, with no running instance.",
        footer = {
            "",
            "A file of cases:",
            "  cases:",
            "    - name: triage cannot delete a repository",
            "      subject: local/alice",
            "      agent: triage",
            "      server: github",
            "      tool: delete_repo",
            "      arguments: {repo: acme/web}",
            "      expect: DENY",
            "      reason: no_grant"
        })
public final class TestCommand extends Subcommand {
    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "FILE",
            description = "The cases, in YAML or JSON; - reads standard input.")
    String file = "";

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The configuration. Default: the one that the cases name, else xokepoint.yaml beside them.")
    @Nullable
    String configuration;

    @Option(
            names = "--lock",
            paramLabel = "FILE",
            description = "The lock. Default: the one that the cases name, else xokepoint.lock beside them.")
    @Nullable
    String lock;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    @Nullable
    Path junit;

    @Override
    public void run() {
        List<Result> results = results();
        for (Result result : results) {
            (invocation().json() ? List.of(result.json().toString()) : result.lines()).forEach(this::say);
        }
        if (junit != null) {
            new JUnitReport(junit, file).write(results);
        }
        long failed = results.stream().filter(result -> !result.passed()).count();
        String all = results.size() == 1 ? "1 case" : results.size() + " cases";
        if (failed > 0) {
            throw new CommandException(failed + " of " + all + " failed.");
        }
        if (!invocation().json()) {
            say(all + " passed.");
        }
    }

    private List<Result> results() {
        try {
            Suite suite = Suite.read(file, configuration, lock, invocation());
            suite.policy()
                    .warnings()
                    .forEach(warning -> invocation().err().println("Warning: " + Invisible.spelled(warning)));
            return suite.run();
        } catch (CommandException e) {
            // Or a check would show the report of an earlier run.
            if (junit != null) {
                new JUnitReport(junit, file).write(e);
            }
            throw e;
        }
    }
}
