package dev.xokepoint.mcp.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/// Changes to some members of a JSON object. All others stay the bytes that came.
public final class Edit {
    private final Value object;
    private final List<String> dropped = new ArrayList<>();
    private final Splice added = new Splice();

    public Edit(Value object) {
        this.object = object;
    }

    public Edit drop(String key) {
        if (object.get(key).isPresent()) {
            dropped.add(key);
        }
        return this;
    }

    public Edit dropUnless(String key, Predicate<Value> fits) {
        return fits.test(object.get(key)) ? this : drop(key);
    }

    /// At most once for a key.
    public Edit set(String key, Splice value) {
        added.raw(added.isEmpty() ? "" : ",").text(key).raw(":").add(value);
        return drop(key);
    }

    /// Edits a member in turn. One that is no object has nothing to drop.
    public Edit within(String key, Function<Edit, Edit> changes) {
        Edit inner = changes.apply(new Edit(object.get(key)));
        return inner.isChanged() ? set(key, inner.toSplice()) : this;
    }

    public boolean isChanged() {
        return !dropped.isEmpty() || !added.isEmpty();
    }

    public Splice toSplice() {
        return isChanged() ? new Splice().object(object, dropped, added) : new Splice().add(object);
    }
}
