package dev.xokepoint.console.connections;

import dev.xokepoint.catalog.items.Item;
import java.util.Objects;
import java.util.TreeSet;
/// A connection's form.
///
/// @param redirectUri what its sign-in client must list at the provider

public record ConnectionPage(Item.Connection connection, String redirectUri) {
    static final Item.Connection BLANK =
            new Item.Connection("", true, "", null, new TreeSet<>(), Item.Claims.DEFAULT, null);

    public boolean isNew() {
        return connection.name().isEmpty();
    }

    public Item.SignIn signIn() {
        return Objects.requireNonNullElse(connection.signIn(), new Item.SignIn("", null, new TreeSet<>()));
    }
}
