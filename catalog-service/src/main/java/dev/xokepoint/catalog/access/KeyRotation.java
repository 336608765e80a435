package dev.xokepoint.catalog.access;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.issuer.SigningKeys;
import dev.xokepoint.catalog.items.Item.SigningKey.Purpose;
import dev.xokepoint.catalog.publish.Author;
import java.util.stream.Stream;

/// Replaces the signing keys before their term is over.
public record KeyRotation(Changes changes, SigningKeys keys) {
    /// With `dropOld`, every token signed so far is void.
    public Result rotate(String who, boolean dropOld) {
        return changes.make(
                new Author(who, "keys rotate"),
                (draft, _) -> Stream.of(Purpose.values()).forEach(purpose -> keys.rotate(draft, purpose, !dropOld)));
    }
}
