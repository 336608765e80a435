package dev.xokepoint.e2e.oracle;

import dev.xokepoint.e2e.oracle.World.Agent;
import dev.xokepoint.e2e.oracle.World.Call;
import dev.xokepoint.e2e.oracle.World.Condition;
import dev.xokepoint.e2e.oracle.World.Delegation;
import dev.xokepoint.e2e.oracle.World.Grant;
import dev.xokepoint.e2e.oracle.World.Granted;
import dev.xokepoint.e2e.oracle.World.Item;
import dev.xokepoint.e2e.oracle.World.Scope;
import dev.xokepoint.e2e.oracle.World.Token;
import dev.xokepoint.e2e.oracle.World.Tool;
import dev.xokepoint.e2e.rig.PdpUnderTest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Random policies, tokens and calls, from so few names that they often meet. Two connections share some of them.
record Dice(Random random, Instant now) {
    private static final List<String> STAFF = List.of("corp/u0", "corp/u1", "corp/u2", "corp/u3", "corp/u4", "corp/u5");
    private static final List<String> SUBJECTS = concat(STAFF, List.of("partner/u0"));
    private static final List<String> TEAMS = List.of("corp/g0", "corp/g1", "corp/g2");
    private static final List<String> GROUPS = concat(TEAMS, List.of("partner/g0"));
    private static final List<String> REPOS = List.of("acme/web", "acme/Web", "acme/web2", "café");
    private static final List<String> FOLDERS = List.of("/data", "/data/x", "/logs");
    private static final List<String> PATHS = List.of(
            "/data/x",
            "/data/x/a",
            "/data/x/a/b.txt",
            "/data/xy",
            "/data/y",
            "/logs/1",
            "/database",
            "/data/x/..a",
            "/data/x/../y",
            "/data/x/./a",
            "/data/x//a",
            "/data/x/a\\b",
            "/data/x/%2e%2e/y",
            "/data/x/..");
    private static final List<Tool> TOOLS = List.of(Tool.values());
    private static final List<Tool> USUAL_TOOLS = List.of(Tool.PING, Tool.READ, Tool.PUSH, Tool.MOVE);

    static boolean isGroup(String name) {
        return GROUPS.contains(name);
    }

    Map<String, List<String>> writers() {
        return each(STAFF, () -> atLeastOne(REPOS, 75));
    }

    World world(List<String> agents, Map<String, List<String>> writers) {
        return new World(
                agents.stream().map(this::agent).toList(),
                each(TEAMS, () -> atLeastOne(STAFF, 15)),
                each(atLeastOne(USUAL_TOOLS, 20), () -> atLeastOne(concat(SUBJECTS, GROUPS), 35)),
                some(SUBJECTS, 12),
                writers);
    }

    private Agent agent(String name) {
        var delegations = some(concat(SUBJECTS, GROUPS), 55).stream().map(from -> new Delegation(from, expiry()));
        return new Agent(name, chance(97), chance(20), delegations.toList(), each(some(TOOLS, 85), this::grant));
    }

    private Grant grant() {
        return new Grant(
                new Granted(chance(25), atLeastOne(REPOS, 60), List.of()),
                new Granted(chance(20), some(PATHS, 10), atLeastOne(FOLDERS, 40)),
                some(List.of(Condition.values()), 20),
                expiry());
    }

    /// Two seconds is within the time for which the PDP remembers a relation.
    private @Nullable Instant expiry() {
        return chance(55) ? null : now.plusSeconds(oneOf(List.of(-86_400, -1, 2, 2, 86_400, 86_400)));
    }

    Token token() {
        String subject = oneOf(SUBJECTS);
        List<Scope> scope = new ArrayList<>();
        for (String server : some(List.of(PdpUnderTest.SERVER, "other"), 75)) {
            scope.add(new Scope(server, atLeastOne(TOOLS, 60)));
        }
        return new Token(
                subject,
                some(STAFF.contains(subject) ? TEAMS : List.of("partner/g0"), 25),
                chance(20) ? scope : null,
                chance(85) ? random.nextInt(1, 5) : null);
    }

    Call call(Token token) {
        return new Call(
                token,
                oneOf(chance(85) ? USUAL_TOOLS : TOOLS),
                chance(98) ? atLeastOne(REPOS, 20) : List.of(),
                oneOf(PATHS),
                chance(98) ? oneOf(List.of(0, 1, 7, 49, 50, 51)) : null,
                chance(25),
                chance(40) ? Item.OPEN : oneOf(List.of(Item.values())));
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T oneOf(List<T> all) {
        return all.get(random.nextInt(all.size()));
    }

    private <T> List<T> some(List<T> all, int percent) {
        return all.stream().filter(_ -> chance(percent)).toList();
    }

    private <T> List<T> atLeastOne(List<T> all, int percent) {
        List<T> some = some(all, percent);
        return some.isEmpty() ? List.of(oneOf(all)) : some;
    }

    private static <K, V> Map<K, V> each(List<K> keys, Supplier<V> value) {
        Map<K, V> map = new LinkedHashMap<>();
        keys.forEach(key -> map.put(key, value.get()));
        return map;
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
