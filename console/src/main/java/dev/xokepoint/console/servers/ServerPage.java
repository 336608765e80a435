package dev.xokepoint.console.servers;

import dev.xokepoint.catalog.access.Entrance;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.review.Reviewed;
import dev.xokepoint.catalog.review.Servers;
import dev.xokepoint.console.paging.Pager;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// A server with a page of its tools, those that wait first.
public record ServerPage(
        ServerState state,
        String gatewayUrl,
        String status,
        String filter,
        List<Tab> tabs,
        List<ToolCard> cards,
        Pager pager) {
    private static final int PAGE = 25;
    private static final List<String> ORDER = Stream.concat(
                    Reviewed.WAITING.stream(), Stream.of("unusable", "approved", "rejected"))
            .toList();

    public record Tab(String label, long count, String link, boolean current) {}

    /// Only the page's own definitions are parsed, by the supplier, which needs no lock.
    static Supplier<ServerPage> of(Items items, String name, Form query) {
        var state = ServerState.of(items, Servers.existing(items, name));
        String status = query.text("status");
        String filter = query.text("name");
        Predicate<String> search = query.search("name");
        List<Reviewed> named =
                state.tools().stream().filter(tool -> search.test(tool.name())).toList();
        List<Reviewed> wanted = named.stream()
                .filter(tool -> has(tool, status))
                .sorted(Comparator.comparingInt(tool -> ORDER.indexOf(tool.status())))
                .toList();
        var pager = Pager.of(query, link(name, status, filter), PAGE, wanted.size());
        List<Supplier<ToolCard>> cards = pager.cut(wanted).stream()
                .map(tool -> ToolCard.of(items, name, tool))
                .toList();
        List<Tab> tabs = Stream.of("", "waiting", "approved", "rejected", "unusable")
                .map(each -> new Tab(
                        each.isEmpty() ? "All" : each.substring(0, 1).toUpperCase(Locale.ROOT) + each.substring(1),
                        named.stream().filter(tool -> has(tool, each)).count(),
                        link(name, each, filter),
                        each.equals(status)))
                .filter(tab -> tab.count() > 0 || tab.current())
                .toList();
        String url = Entrance.of(items, name).url();
        return () -> new ServerPage(
                state,
                url,
                status,
                filter,
                tabs,
                cards.stream().map(Supplier::get).toList(),
                pager);
    }

    private static boolean has(Reviewed tool, String status) {
        return status.isEmpty()
                || (status.equals("waiting") ? tool.waits() : tool.status().equals(status));
    }

    private static String link(String server, String status, String filter) {
        return Links.of(Links.server(server), "status", status, "name", filter);
    }

    /// Where a change leads back to.
    public String here() {
        return pager.link(pager.number());
    }

    public String action(String path) {
        return Links.server(state.name()) + "/" + path;
    }

    /// What one decision can cover: the definitions that wait, and that this page shows in full.
    public List<ToolCard> undecided() {
        return cards.stream().filter(card -> card.waits() && card.isListed()).toList();
    }
}
