package dev.xokepoint.cli.trial;

import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.cli.client.PolicyFiles;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import java.util.function.Function;

/// One of the several files of a trial, so each mistake says which it is in.
record Source(String name, String text) {
    static Source read(String name, Invocation invocation) {
        return new Source(name, PolicyFiles.read(name, invocation));
    }

    <T> T parse(Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (RefusedException e) {
            throw new CommandException(
                    (e.mistakes().isEmpty() ? name + ": " : "") + e.getMessage(),
                    e.mistakes().stream().map(this::located).toList());
        }
    }

    void check(Runnable check) {
        parse(same -> {
            check.run();
            return same;
        });
    }

    /// As compilers write it, which editors and pull-request checks link to the place.
    private String located(Mistake mistake) {
        String place = mistake.line() == null ? "" : ":" + mistake.line() + ":" + mistake.column();
        return name + place + ": " + mistake.message();
    }
}
