package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.catalog.secrets.MasterKey;
import java.util.regex.Pattern;

/// Sets and removes secrets. Nothing shows one again.
public record Secrets(Changes changes, MasterKey key) {
    /// A secret is sent in a header.
    private static final Pattern VALUE = Pattern.compile("[!-~]([ -~]{0,16382}[!-~])?");

    public Result set(String who, String name, String value) {
        Spelling.name("a secret", name)
                .or(() -> Spelling.unless(
                        VALUE.matcher(value).matches(),
                        "A secret is one line of 1 to 16,384 printable ASCII characters, with no space at either end."))
                .ifPresent(fault -> {
                    throw INVALID.because(fault);
                });
        var secret = new Item.Secret(name, key.seal(value));
        return changes.make(new Author(who, "secret set"), (draft, _) -> draft.put(secret));
    }

    public Result remove(String who, String name) {
        return changes.make(new Author(who, "secret remove"), (draft, _) -> {
            Hints.missing(draft, Kind.SECRET, name).ifPresent(fault -> {
                throw NOT_FOUND.because(fault);
            });
            draft.holdersOf(name).findFirst().ifPresent(holder -> {
                throw CONFLICT.because("The " + holder + " uses secret " + name + ".");
            });
            draft.remove(Key.of(Kind.SECRET, name));
        });
    }
}
