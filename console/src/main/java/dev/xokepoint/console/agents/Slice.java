package dev.xokepoint.console.agents;

import dev.xokepoint.console.paging.Pager;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Visit;
import java.util.List;
import java.util.function.Function;

/// The rows of one page of a filtered list.
public record Slice<T>(List<T> rows, Pager pager) {
    private static final int SIZE = 50;

    /// Its links keep the query's `filters`.
    static <T> Slice<T> of(List<T> all, Visit visit, String... filters) {
        Form query = visit.query();
        String url = visit.request().getUri().getRawPath();
        for (String filter : filters) {
            url = Links.of(url, filter, query.text(filter));
        }
        Pager pager = Pager.of(query, url, SIZE, all.size());
        return new Slice<>(pager.cut(all), pager);
    }

    public String here() {
        return pager.link(pager.number());
    }

    <R> Slice<R> map(Function<T, R> view) {
        return new Slice<>(rows.stream().map(view).toList(), pager);
    }
}
