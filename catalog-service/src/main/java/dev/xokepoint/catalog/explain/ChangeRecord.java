package dev.xokepoint.catalog.explain;

import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.proto.audit.v1.Change;
import dev.xokepoint.records.Micros;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What an administrator did. `change` is its number in the history, if it changed the policy.
public record ChangeRecord(
        String kind,
        String referenceCode,
        Instant time,
        String who,
        String means,
        @Nullable Long change,
        List<Step> steps,
        int stepsInAll)
        implements Shown {
    static ChangeRecord of(Change change) {
        return new ChangeRecord(
                "change",
                change.getReferenceCode(),
                Micros.instant(change.getTimeMicros()),
                change.getWho(),
                change.getMeans(),
                change.getNumber() == 0 ? null : change.getNumber(),
                change.getStepsList().stream()
                        .map(step -> new Step(
                                step.getAction(), step.getKind(), step.getName(), step.getDetail(), step.getWidens()))
                        .toList(),
                change.getStepsInAll());
    }
}
