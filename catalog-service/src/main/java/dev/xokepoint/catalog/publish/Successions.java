package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.policy.relations.Fences;
import dev.xokepoint.proto.catalog.v1.Succession;
import java.util.List;
import java.util.Optional;

/// Tells PDPs which relations a change withdrew, so that they need not ask OpenFGA about all the others again.
final class Successions {
    private Successions() {}

    /// `draft` leads from the items of `earlier` to those of `next`. It must be a single change: of several, one could
    /// add what another takes away, and a PDP may have seen that in between.
    static Optional<Succession> between(Position earlier, Position next, Draft draft) {
        if (!isSettled(earlier) || !isSettled(next) || next.change() != earlier.change() + 1) {
            return Optional.empty();
        }
        List<Tuple> withdrawn = Tuple.editsOf(draft).stream()
                .flatMap(Tuple::removedBy)
                .limit(Writes.MAX_TUPLES + 1)
                .toList();
        if (withdrawn.size() > Writes.MAX_TUPLES) {
            return Optional.empty();
        }
        var succession = Succession.newBuilder()
                .setEarlierSerial(Fences.parse(earlier.fence()).getSerial());
        withdrawn.stream()
                .map(Tuple::key)
                .forEach(key -> succession
                        .addWithdrawnBuilder()
                        .setUser(key.user())
                        .setRelation(key.relation())
                        .setObject(key.object()));
        return Optional.of(succession.build());
    }

    private static boolean isSettled(Position position) {
        return !position.fence().isEmpty() && Fences.parse(position.fence()).getSettled();
    }
}
