package dev.xokepoint.pep.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RunningCallsTest {
    private final RunningCalls calls = new RunningCalls();

    private RunningCall start(String subject, String tool) {
        var call = new RunningCall(RunningCalls.Address.unnamed(new Owner(subject, "bot", "a")), tool, Runnable::run);
        calls.add(call);
        return call;
    }

    @Test
    void stopsEveryUnansweredCallThatMatches() {
        var all =
                List.of(start("ann", "t"), start("ann", "t"), start("ann", "t"), start("ann", "u"), start("bob", "t"));
        calls.remove(all.getFirst());

        calls.stopAll(
                call -> call.address().owner().subject().equals("ann")
                        && call.tool().equals("t"),
                Stop.SHUTDOWN);

        assertThat(all).map(call -> call.stopped() != null).containsExactly(false, true, true, false, false);
    }

    @Test
    void aShutdownStopsTheCallsThatArriveAfterItToo() {
        RunningCall before = start("ann", "t");

        calls.shutDown();

        assertThat(List.of(before, start("bob", "t"))).allMatch(call -> call.stopped() == Stop.SHUTDOWN);
    }
}
