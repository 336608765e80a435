package dev.xokepoint.catalog.access;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The outside gateways that may ask the PDP, each by a credential of its own.
public record GatewayCredentials(Live live, Changes changes) {
    private static final String PREFIX = "xkg_";

    /// `credential` is there only when it has just been made.
    public record Shown(String name, @Nullable String credential) {}

    public Shown add(String who, String name) {
        return new Shown(
                name,
                issued().issue(
                                new Author(who, "gateway add"),
                                digest -> new Item.Gateway(name, digest),
                                "There is a gateway " + name + " already. Remove it, or choose another name."));
    }

    public List<Shown> list() {
        return live.read(items -> items.all(Kind.GATEWAY)).stream()
                .map(gateway -> new Shown(gateway.key().owner(), null))
                .toList();
    }

    public Result remove(String who, String name) {
        return issued().end(new Author(who, "gateway remove"), name);
    }

    private Issued issued() {
        return new Issued(changes, Kind.GATEWAY, PREFIX);
    }
}
