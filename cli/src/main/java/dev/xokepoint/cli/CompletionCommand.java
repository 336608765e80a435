package dev.xokepoint.cli;

import dev.xokepoint.cli.terminal.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        description = "Print a script that completes commands and flags in bash and zsh.",
        footer = {"", "Add to ~/.bashrc or ~/.zshrc: source <(xokepoint completion)"})
final class CompletionCommand extends Subcommand {
    enum Shell {
        bash,
        zsh
    }

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh. One script serves both.")
    Shell shell = Shell.bash;

    @Override
    public void run() {
        invocation().out().println(AutoComplete.bash("xokepoint", root()));
    }
}
