package dev.xokepoint.e2e.bench;

import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/// The memory of calls whose server has sent one progress event and holds the stream open.
final class OpenStreams {
    private static final int STREAMS = 5000;
    private static final int OPENED_A_SECOND = 1000;

    private record Held(long resident, long heap, long direct) {
        /// Resident memory comes first, since a collection changes it.
        static Held by(Memory memory) {
            return new Held(memory.resident(), memory.liveHeap(), memory.direct());
        }
    }

    private final Rig rig;
    private final Stage stage;
    private final Memory memory;

    private OpenStreams(Rig rig) throws Exception {
        this.rig = rig;
        stage = rig.trackedStage();
        memory = new Memory(stage.instance());
    }

    static void report(Rig rig) throws Exception {
        new OpenStreams(rig).report(rig.options.shrunk(STREAMS));
    }

    private void report(int streams) throws Exception {
        stage.running(Workload.CALL).play(rig.options.laterWarmUp());
        stage.scenario().use(Upstream.HOLDING);
        // One stream is the base line: it loads the classes, and grows no pool that the others could then use.
        Held few = hold(1);
        Held many = hold(1 + streams);
        System.out.printf("%n| %,d open streams | Before, MB | Open, MB | KB each |%n|---|---|---|---|%n", streams);
        print("Resident memory", few.resident(), many.resident(), streams);
        print("Live heap", few.heap(), many.heap(), streams);
        print("Direct memory", few.direct(), many.direct(), streams);
        print("Live heap and direct memory", few.heap() + few.direct(), many.heap() + many.direct(), streams);
    }

    private Held hold(int streams) throws Exception {
        List<Sent> calls = stage.drivers().calls(Workload.CALL);
        List<ByteBuf> requests = Drivers.mcp(
                Scenario.SERVER,
                IntStream.range(0, streams)
                        .mapToObj(i -> calls.get(i % calls.size()).askingForProgress())
                        .toList());
        Load load = stage.drivers().toGateway(Load.Pace.fixed(streams, OPENED_A_SECOND));
        List<Held> measured = new ArrayList<>();
        stage.running(_ -> () -> {
                    var ended = CompletableFuture.supplyAsync(() -> load.once(requests), Thread.ofPlatform()::start);
                    // A stream that is never let go ends at the gateway's limit on silence, and fails the load.
                    while (load.begun() < streams && !ended.isDone()) {
                        Thread.sleep(20);
                    }
                    measured.add(Held.by(memory));
                    Upstream.letGo();
                    return List.of(ended.join());
                })
                .play(Duration.ZERO);
        return measured.getFirst();
    }

    private static void print(String what, long before, long open, int streams) {
        System.out.printf(
                "| %s | %.0f | %.0f | %.1f |%n",
                what, before / Memory.MEGABYTE, open / Memory.MEGABYTE, (open - before) / Memory.KILOBYTE / streams);
    }
}
