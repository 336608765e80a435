package dev.xokepoint.pep.deciding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairLineTest {
    private final Set<String> overdue = new HashSet<>();
    private final FairLine<String> line = new FairLine<>(4, call -> call.substring(0, 1), overdue::contains);

    private void add(String... calls) {
        Stream.of(calls).forEach(line::add);
    }

    @Test
    void aFloodWaitsBehindItsOwnCalls() {
        add("f1", "f2", "f3", "f4", "f5", "f6", "a1");
        assertThat(line.take()).containsExactly("f1", "a1", "f2", "f3");
        add("a2", "b1");
        assertThat(line.take()).containsExactly("f4", "a2", "b1", "f5");
        assertThat(line.take()).containsExactly("f6");
        assertThat(line.isEmpty()).isTrue();
    }

    @Test
    void agentsLeftOutGoFirstNextTime() {
        add("a1", "a2", "b1", "c1", "d1", "e1", "f1");
        assertThat(line.take()).containsExactly("a1", "b1", "c1", "d1");
        assertThat(line.take()).containsExactly("e1", "f1", "a2");
    }

    @Test
    void anOverdueCallNeedsNoPlace() {
        add("f1", "f2", "f3", "f4", "f5", "f6", "a1");
        overdue.addAll(Set.of("f1", "f2", "f3", "f4", "f5"));
        assertThat(line.take()).containsExactly("f1", "a1", "f2", "f3", "f4", "f5");
        assertThat(line.isEmpty()).isFalse();
    }
}
