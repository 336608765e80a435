package dev.xokepoint.cli.trial;

import static java.util.Objects.requireNonNullElse;

import dev.xokepoint.catalog.cases.Case;
import dev.xokepoint.catalog.cases.CasesFile;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.json.Json;
import dev.xokepoint.pdp.evaluate.Judgement;
import dev.xokepoint.pdp.offline.SupposedToken;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Cases, and the policy that they are for.
record Suite(FilePolicy policy, List<Case> cases) {
    /// `configuration` and `lock` override what the file names.
    static Suite read(String file, @Nullable String configuration, @Nullable String lock, Invocation invocation) {
        var source = Source.read(file, invocation);
        CasesFile cases = source.parse(CasesFile::new);
        Path place = Path.of(file);
        FilePolicy policy;
        try {
            policy = FilePolicy.read(
                    requireNonNullElse(
                            configuration,
                            place.resolveSibling(cases.configuration()).toString()),
                    requireNonNullElse(lock, place.resolveSibling(cases.lock()).toString()),
                    cases.publicUrl(),
                    invocation);
        } catch (CommandException e) {
            // A misspelt key may be why the wrong file was read.
            source.check(cases::requireNoMistake);
            throw e;
        }
        return new Suite(policy, source.parse(_ -> cases.cases(policy.catalog(), Instant.now())));
    }

    List<Result> run() {
        return cases.stream().map(this::run).toList();
    }

    private Result run(Case test) {
        Case.Who who = test.who();
        var outside = new GivenAnswers(test.answers(), policy.pdp());
        try {
            Judgement judgement = policy.pdp()
                    .judge(
                            new SupposedToken(who.subject(), who.groups(), who.claims(), who.agent()),
                            test.server(),
                            test.tool(),
                            Json.TRUSTED.mapper().writeValueAsBytes(test.arguments()),
                            test.time(),
                            outside);
            return new Result(test, judgement, outside.missing());
        } catch (SupposedToken.ContradictionException e) {
            return new Result(test, null, List.of(String.valueOf(e.getMessage())));
        }
    }
}
