package dev.xokepoint.catalog.history;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.Requirement;
import dev.xokepoint.proto.audit.v1.Decision;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The items of one policy that bear on one call. A group shows only that call's subject among its members.
public final class Grounds {
    private static final LoadingCache<String, List<String>> FACTS_READ =
            CacheBuilder.newBuilder().maximumSize(10_000).build(CacheLoader.from(Grounds::factsReadBy));

    private final Items policy;
    private final Decision call;
    private final ItemMap items = new ItemMap();

    public Grounds(Items policy, Decision call) {
        this.policy = policy;
        this.call = call;
        Stream.of(
                        Key.of(Kind.CONNECTION, connectionName()),
                        Key.of(Kind.AGENT, call.getAgent()),
                        Key.of(Kind.SERVER, call.getServer()),
                        new Key(Kind.TOOL, call.getServer(), call.getTool()),
                        new Key(Kind.REVIEW, call.getServer(), call.getTool()),
                        new Key(Kind.DELEGATION, call.getAgent(), call.getSubject()),
                        new Key(Kind.CONSENT, call.getAgent(), call.getSubject()),
                        Key.grant(call.getAgent(), call.getServer(), call.getTool()),
                        new Item.Suspension(Item.Suspension.Target.SUBJECT, call.getSubject()).key(),
                        new Item.Suspension(Item.Suspension.Target.AGENT, call.getAgent()).key(),
                        new Item.Suspension(Item.Suspension.Target.SERVER, call.getServer()).key(),
                        new Item.Suspension(Item.Suspension.Target.TOOL, call.getServer() + "/" + call.getTool()).key())
                .forEach(this::take);
        takeGroups();
        tool().mappings().stream()
                .flatMap(mapping -> Stream.ofNullable(mapping.subjectCheck()))
                .forEach(check -> take(Key.of(Kind.STORE, check.store())));
        conditions().stream().flatMap(Grounds::factsOf).forEach(this::take);
    }

    private void take(Key key) {
        // PostgreSQL takes no NUL, and no item's name has one.
        if (key.label().indexOf('\0') < 0) {
            items.set(key, policy.get(key));
        }
    }

    private void takeGroups() {
        Set<String> groups = policy.groupsOf(call.getSubject(), List.of());
        groups.forEach(name ->
                items.set(Key.of(Kind.GROUP, name), new Item.Group(name, new TreeSet<>(Set.of(call.getSubject())))));
        groups.addAll(call.getGroupsList());
        if (!groups.isEmpty()) {
            policy.ownedBy(Kind.GROUP_DELEGATION, call.getAgent()).stream()
                    .filter(item -> groups.contains(item.key().name()))
                    .forEach(item -> items.set(item.key(), item));
        }
    }

    /// The keys of the facts that a condition reads.
    public static Stream<Key> factsOf(Item.Condition condition) {
        return FACTS_READ.getUnchecked(condition.require()).stream().map(name -> Key.of(Kind.FACT, name));
    }

    private static List<String> factsReadBy(String source) {
        try {
            return Requirement.compile(source).facts();
        } catch (PolicyException readsNothing) {
            return List.of();
        }
    }

    public ItemMap items() {
        return items;
    }

    public String connectionName() {
        return call.getSubject().replaceFirst("(?s)/.*", "");
    }

    public Item.Tool tool() {
        return items.tool(call.getServer(), call.getTool());
    }

    public Item.@Nullable Grant grant() {
        return (Item.Grant) items.get(Key.grant(call.getAgent(), call.getServer(), call.getTool()));
    }

    public List<Item.Condition> conditions() {
        Item.Grant grant = grant();
        return grant == null ? List.of() : grant.conditions();
    }
}
