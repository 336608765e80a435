package dev.xokepoint.console.connections;

import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.console.paging.Pager;
import dev.xokepoint.console.web.Form;
import java.util.List;

/// A page of connections, and the issuer of the one that is built in.
public record ConnectionList(String localIssuer, List<Item.Connection> connections, Pager pager) {
    private static final int PAGE = 50;

    static ConnectionList of(Items items, Form query) {
        List<Item.Connection> all = items.all(Kind.CONNECTION).stream()
                .map(Item.Connection.class::cast)
                .toList();
        var pager = Pager.of(query, "/connections", PAGE, all.size());
        return new ConnectionList(LocalIssuer.Signer.of(items).issuer(), pager.cut(all), pager);
    }
}
