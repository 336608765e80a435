package dev.xokepoint.catalog.access;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Credentials;
import java.util.function.Function;

/// Named credentials that are shown once and kept only as digests. No configuration file holds their kinds, so
/// neither `apply` nor `rollback` brings one back.
///
/// @param prefix so that a scanner for secrets can know one
record Issued(Changes changes, Kind kind, String prefix) {
    /// Gives the credential. `ifTaken` is the refusal of a name that is in use.
    String issue(Author author, Function<String, Item> withDigest, String ifTaken) {
        String credential = prefix + Credentials.generate();
        Item item = withDigest.apply(Credentials.digest(credential));
        changes.make(author, (draft, _) -> {
            if (draft.get(item.key()) != null) {
                throw CONFLICT.because(ifTaken);
            }
            draft.put(item);
        });
        return credential;
    }

    Result end(Author author, String name) {
        return changes.make(author, (draft, _) -> {
            Hints.missing(draft, kind, name).ifPresent(fault -> {
                throw NOT_FOUND.because(fault);
            });
            draft.remove(Key.of(kind, name));
        });
    }
}
