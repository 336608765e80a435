package dev.xokepoint.console.secrets;

import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.console.paging.Pager;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Links;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A page of the secrets that are stored or named, the missing ones first. It holds no value, sealed or not.
public record SecretList(List<Row> secrets, Pager pager) {
    private static final int PAGE = 50;

    public record Row(String name, boolean stored, List<Key> holders) {}

    static SecretList of(Items items, Form query) {
        SortedMap<String, List<Key>> holders = new TreeMap<>();
        items.all(Kind.SECRET).forEach(secret -> holders.put(secret.key().owner(), new ArrayList<>()));
        items.secretHolders()
                .forEach(item -> Items.secretOf(item)
                        .ifPresent(name -> holders.computeIfAbsent(name, _ -> new ArrayList<>())
                                .add(item.key())));
        List<Row> rows = holders.entrySet().stream()
                .map(held ->
                        new Row(held.getKey(), items.get(Key.of(Kind.SECRET, held.getKey())) != null, held.getValue()))
                .sorted(Comparator.comparing(Row::stored))
                .toList();
        var pager = Pager.of(query, "/secrets", PAGE, rows.size());
        return new SecretList(pager.cut(rows), pager);
    }

    /// Null for what has no page.
    public static @Nullable String link(Key holder) {
        return switch (holder.kind()) {
            case SERVER -> Links.server(holder.owner());
            case CONNECTION -> "/connections/" + holder.owner();
            default -> null;
        };
    }
}
