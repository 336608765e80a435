package dev.xokepoint.console.paging;

import com.google.common.primitives.Ints;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import java.util.List;
import java.util.Objects;
/// One page of a list whose length is known.
///
/// @param url the list's, with its filters

public record Pager(String url, int number, int size, int total) {
    /// The query's `page`, or the nearest one that exists: a list shrinks as its entries are dealt with.
    public static Pager of(Form query, String url, int size, int total) {
        int asked = Objects.requireNonNullElse(Ints.tryParse(query.text("page")), 1);
        return new Pager(url, Math.clamp(asked, 1, Math.max(1, Math.ceilDiv(total, size))), size, total);
    }

    public int from() {
        return (number - 1) * size;
    }

    public int to() {
        return Math.min(total, number * size);
    }

    public <T> List<T> cut(List<T> all) {
        return all.subList(from(), to());
    }

    public String link(int page) {
        return Links.of(url, "page", page == 1 ? "" : Integer.toString(page));
    }
}
