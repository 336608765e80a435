package dev.xokepoint.kit;

import java.util.ArrayList;
import java.util.List;

/// Where items wait for a [Batcher], which lets one thread at a time use it.
public interface Line<T> {
    void add(T item);

    /// Removes the items whose turn it is: at least one, unless it is empty.
    List<T> take();

    boolean isEmpty();

    /// Every item goes with the next batch.
    final class Whole<T> implements Line<T> {
        private List<T> items = new ArrayList<>();

        @Override
        public void add(T item) {
            items.add(item);
        }

        @Override
        public List<T> take() {
            List<T> taken = items;
            items = new ArrayList<>(taken.size());
            return taken;
        }

        @Override
        public boolean isEmpty() {
            return items.isEmpty();
        }
    }
}
