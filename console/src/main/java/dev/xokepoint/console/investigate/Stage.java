package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.explain.Explanation;
import dev.xokepoint.console.web.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// A row of the path, with its bar in the waterfall. `x` and `width` are thousandths of the whole call.
public record Stage(String name, String result, String detail, String took, long x, long width) {
    private static final int WHOLE = 1000;

    /// A step that did not apply shows no time, unless a wait was counted with it.
    private static final int LEAST_WAIT_MICROS = 500;

    private static final int LEAST_VISIBLE = 6;

    /// The steps of the decision and then, if it was sent there, the call at its server.
    static List<Stage> of(Explanation call) {
        long atServer = Objects.requireNonNullElse(call.outcomeMicros(), 0L);
        long total = Math.max(1, deciding(call) + atServer);
        List<Stage> stages = new ArrayList<>();
        long start = 0;
        for (Explanation.Step step : call.path()) {
            stages.add(of(
                    Words.spaced(step.step()),
                    step.result(),
                    step.detail(),
                    start,
                    step.result().startsWith("not_") && step.micros() < LEAST_WAIT_MICROS ? 0 : step.micros(),
                    total));
            start += step.micros();
        }
        if (atServer > 0) {
            stages.add(of("at the server", call.outcome(), "", start, atServer, total));
        }
        return stages;
    }

    static long deciding(Explanation call) {
        return call.path().stream().mapToLong(Explanation.Step::micros).sum();
    }

    private static Stage of(String name, String result, String detail, long start, long micros, long total) {
        long width = micros == 0 ? 0 : Math.max(LEAST_VISIBLE, micros * WHOLE / total);
        return new Stage(
                name,
                result,
                detail,
                micros == 0 ? "" : Lapse.of(micros),
                Math.min(start * WHOLE / total, WHOLE - width),
                width);
    }

    public String tone() {
        return switch (result) {
            case "passed", "succeeded" -> "good";
            case "failed", "server_failed", "timed_out" -> "bad";
            case "undecided" -> "blocked";
            case "tool_error", "cancelled" -> "warn";
            default -> "";
        };
    }
}
