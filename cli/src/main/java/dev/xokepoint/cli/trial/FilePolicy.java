package dev.xokepoint.cli.trial;

import dev.xokepoint.catalog.offline.Unapplied;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.offline.OfflinePdp;
import java.util.List;

/// A policy from files: the catalog says what it would publish, and the PDP judges by that.
record FilePolicy(Unapplied catalog, OfflinePdp pdp) {
    static FilePolicy read(String configuration, String lock, String publicUrl, Invocation invocation) {
        Source policy = source(configuration, "Name the configuration with --config.", invocation);
        var approvals = source(lock, "Name the lock with --lock, or write one with: xokepoint lock", invocation)
                .parse(Unapplied.Approvals::new);
        Unapplied catalog = policy.parse(text -> new Unapplied(text, approvals, publicUrl));
        Limits limits = Limits.of(new Settings(invocation.environment()));
        return new FilePolicy(catalog, new OfflinePdp(catalog.parts(), catalog.relations(), limits));
    }

    private static Source source(String file, String advice, Invocation invocation) {
        try {
            return Source.read(file, invocation);
        } catch (CommandException e) {
            throw new CommandException(String.valueOf(e.getMessage()), List.of(advice));
        }
    }

    List<String> warnings() {
        return catalog.warnings();
    }
}
