package dev.xokepoint.e2e.bench;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.Stream;

/// A source of load.
interface Driver {
    /// Does what must stay off the clock. The call then sends the load, and gives a result for each of its parts.
    Callable<List<Load.Result>> prepare(Duration duration);

    static Driver of(Function<Duration, Load.Result> load) {
        return duration -> () -> List.of(load.apply(duration));
    }

    /// Both at once. This one's results come first.
    default Driver beside(Driver other) {
        return duration -> {
            var own = prepare(duration);
            var others = new FutureTask<>(other.prepare(duration));
            return () -> {
                Thread.ofPlatform().daemon().start(others);
                return Stream.concat(own.call().stream(), others.get().stream()).toList();
            };
        };
    }
}
