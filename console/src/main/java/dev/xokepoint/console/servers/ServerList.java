package dev.xokepoint.console.servers;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.review.Reviewed;
import dev.xokepoint.console.paging.Pager;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/// A page of servers, those with tools to review first.
///
/// @param secrets the names that a new server's bearer token can be chosen from
public record ServerList(String filter, List<ServerState> servers, Pager pager, List<String> secrets) {
    private static final int PAGE = 50;

    static ServerList of(Items items, Form query) {
        String filter = query.text("name");
        Predicate<String> search = query.search("name");
        List<ServerState> all = items.all(Kind.SERVER).stream()
                .map(Item.Server.class::cast)
                .filter(server -> search.test(server.name()))
                .map(server -> ServerState.of(items, server))
                .sorted(Comparator.comparing(state -> state.tools().stream().noneMatch(Reviewed::waits)))
                .toList();
        var pager = Pager.of(query, Links.of("/servers", "name", filter), PAGE, all.size());
        return new ServerList(
                filter,
                pager.cut(all),
                pager,
                items.all(Kind.SECRET).stream()
                        .map(secret -> secret.key().owner())
                        .toList());
    }
}
