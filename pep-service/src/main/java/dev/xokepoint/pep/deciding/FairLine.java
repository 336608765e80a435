package dev.xokepoint.pep.deciding;

import dev.xokepoint.kit.Line;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Predicate;

/// Lets agents take turns at the places of a batch, so that one that floods the gateway waits behind its own calls.
final class FairLine<T> implements Line<T> {
    private record Waiting<T>(String agent, Queue<T> calls) {}

    private final int places;
    private final Function<T, String> agentOf;
    private final Predicate<T> isOverdue;
    private final Map<String, Waiting<T>> byAgent = new HashMap<>();
    private final Deque<Waiting<T>> turns = new ArrayDeque<>();

    /// An overdue call needs no place, so load never uses up its time.
    FairLine(int places, Function<T, String> agentOf, Predicate<T> isOverdue) {
        this.places = places;
        this.agentOf = agentOf;
        this.isOverdue = isOverdue;
    }

    @Override
    public void add(T call) {
        byAgent.computeIfAbsent(agentOf.apply(call), this::join).calls().add(call);
    }

    private Waiting<T> join(String agent) {
        turns.addLast(new Waiting<>(agent, new ArrayDeque<>()));
        return turns.getLast();
    }

    @Override
    public List<T> take() {
        List<T> taken = new ArrayList<>();
        while (taken.size() < places && !turns.isEmpty()) {
            Waiting<T> next = turns.removeFirst();
            taken.add(next.calls().remove());
            goToTheBack(next);
        }
        for (int rest = turns.size(); rest > 0; rest--) {
            Waiting<T> next = turns.removeFirst();
            while (!next.calls().isEmpty() && isOverdue.test(next.calls().element())) {
                taken.add(next.calls().remove());
            }
            goToTheBack(next);
        }
        return taken;
    }

    private void goToTheBack(Waiting<T> waiting) {
        if (waiting.calls().isEmpty()) {
            byAgent.remove(waiting.agent());
        } else {
            turns.addLast(waiting);
        }
    }

    @Override
    public boolean isEmpty() {
        return turns.isEmpty();
    }
}
