package dev.xokepoint.e2e.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/// The rounds of one contestant, and their medians as a row of a table.
record Rounds(List<Round> all) {
    interface Contestant {
        Round play(Duration duration) throws Exception;
    }

    /// They take turns, so that whatever else the machine does falls on all alike.
    static Map<String, Rounds> interleaved(Options options, Map<String, Contestant> contestants) throws Exception {
        Map<String, Rounds> played = new LinkedHashMap<>();
        for (int round = 0; round < options.rounds; round++) {
            for (var contestant : contestants.entrySet()) {
                played.computeIfAbsent(contestant.getKey(), _ -> new Rounds(new ArrayList<>()))
                        .all
                        .add(contestant.getValue().play(options.round()));
            }
        }
        return played;
    }

    double median(ToDoubleFunction<Round> figure) {
        double[] sorted = all.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    static void printHead(String yardstick) {
        System.out.printf(
                "%n| Workload | Gateway | CPU a call, µs | Of which | x %s | calls/s | p50 ms | p99 ms |%n%s|%n",
                yardstick, "|---".repeat(8));
    }

    void print(String workload, String gateway) {
        print(workload, gateway, "");
    }

    void printAgainst(Rounds yardstick, String workload) {
        print(workload, "Xokepoint", "%.2f".formatted(median(Round::cpu) / yardstick.median(Round::cpu)));
    }

    private void print(String workload, String gateway, String ratio) {
        System.out.printf(
                "| %s | %s | %.0f | %s | %s | %.0f | %.2f | %.2f |%n",
                workload,
                gateway,
                median(Round::cpu),
                all.getFirst().parts().keySet().stream()
                        .map(part -> "%s %.0f"
                                .formatted(part, median(round -> round.parts().getOrDefault(part, 0.0))))
                        .collect(Collectors.joining(", ")),
                ratio,
                median(Round::perSecond),
                median(round -> round.millisAt(50)),
                median(round -> round.millisAt(99)));
    }
}
