package dev.xokepoint.catalog.rehearse;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.config.Export;
import dev.xokepoint.catalog.explain.Records;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Filter;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.audit.v1.Step.Result;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/// Drafts the least grants that cover an agent's would-deny calls. It never grants `any`, and drops no condition.
public record Suggester(Records records, Live live, InstantSource clock) {
    /// A draft of grants.
    ///
    /// @param calls the would-deny calls that were read
    /// @param grants the agent with only the grants that are new or wider
    /// @param configuration the whole policy with those
    /// @param warnings about what stays uncovered
    public record Suggestion(
            long calls, List<Step> steps, String grants, String configuration, List<String> warnings) {}

    /// The same as items. Each of `grants` has only what the agent lacks, for [Agents#grant].
    public record Additions(long calls, List<Item.Grant> grants, List<String> warnings) {}

    /// What the calls of one tool needed.
    private static final class Need {
        final Map<String, Set<String>> ids = new HashMap<>();
        final Map<String, Long> falseConditions = new TreeMap<>();
        String server = "";
        String tool = "";

        void add(Decision call) {
            server = call.getServer();
            tool = call.getTool();
            for (Resource resource : call.getResourcesList()) {
                ids.computeIfAbsent(resource.getType(), _ -> new TreeSet<>()).add(resource.getId());
            }
            var last = call.getPathList().getLast();
            if (last.getResult() == Result.RESULT_FAILED) {
                falseConditions.merge(last.getDetail(), 1L, Long::sum);
            }
        }
    }

    public Suggestion suggest(String agent, Map<String, String> filters) {
        ItemMap policy = live.read(items -> ItemMap.of(items, kind -> kind.configured() || kind == Kind.REVIEW));
        Additions additions = additions(policy, agent, filters);
        var draft = new Draft(policy);
        additions.grants().forEach(grant -> Agents.addTo(draft, grant));
        var changed = new Draft(new ItemMap());
        draft.edits().forEach(edit -> changed.set(edit.key(), edit.after()));
        changed.put(Item.Agent.plain(agent));
        return new Suggestion(
                additions.calls(),
                Step.of(draft.edits()),
                draft.edits().isEmpty() ? "" : new Export(changed).excerpt(),
                new Export(draft).yaml(),
                additions.warnings());
    }

    public Additions additions(String agent, Map<String, String> filters) {
        var read = Set.of(Kind.AGENT, Kind.TOOL, Kind.REVIEW, Kind.GRANT);
        return additions(live.read(items -> ItemMap.of(items, read::contains)), agent, filters);
    }

    private Additions additions(Items policy, String agent, Map<String, String> filters) {
        Agents.existing(policy, agent);
        Map<Key, Need> needs = new TreeMap<>();
        var read = records.readCalls(
                filters,
                Filter.newBuilder().setAgent(agent).setVerdict(Verdict.VERDICT_WOULD_DENY),
                calls -> calls.forEach(call -> needs.computeIfAbsent(
                                Key.grant(agent, call.getServer(), call.getTool()), _ -> new Need())
                        .add(call)));
        List<String> warnings = new ArrayList<>(read.warnings());
        List<Item.Grant> grants = new ArrayList<>();
        needs.values().forEach(need -> cover(agent, need, policy, warnings).ifPresent(grants::add));
        return new Additions(read.calls(), grants, warnings);
    }

    private Optional<Item.Grant> cover(String agent, Need need, Items policy, List<String> warnings) {
        String tool = need.server + "/" + need.tool;
        if (!isApproved(policy, need)) {
            warnings.add(tool + " is left out: it is no longer approved.");
            return Optional.empty();
        }
        Item.Grant grant = policy.get(Key.grant(agent, need.server, need.tool)) instanceof Item.Grant held
                ? held
                : Item.Grant.plain(agent, need.server, need.tool);
        var resources = new TreeMap<String, Item.Resources>();
        Set<String> types = policy.tool(need.server, need.tool).mappings().stream()
                .map(Item.Mapping::type)
                .collect(toSet());
        for (String type : types) {
            List<String> lacking = need.ids.getOrDefault(type, Set.of()).stream()
                    .filter(id -> !grant.covers(type, id))
                    .toList();
            if (!lacking.isEmpty()) {
                resources.put(type, Item.Resources.of(lacking));
            }
        }
        if (!Sets.union(resources.keySet(), grant.resources().keySet()).containsAll(types)) {
            warnings.add(tool + " is left out: its calls were recorded before it had its present mappings.");
            return Optional.empty();
        }
        if (grant.hasExpired(clock.instant())) {
            warnings.add(
                    "The grant of " + tool + " expired at " + grant.expires() + ". Renew it if it is still wanted.");
        }
        need.falseConditions.forEach((detail, calls) -> warnings.add(
                calls + " of the calls of " + tool + " failed a condition, which no grant mends. " + detail + "."));
        return resources.isEmpty() && policy.get(grant.key()) != null
                ? Optional.empty()
                : Optional.of(new Item.Grant(agent, need.server, need.tool, resources, List.of(), null));
    }

    private static boolean isApproved(Items policy, Need need) {
        Item.Review review = policy.review(need.server, need.tool);
        return review != null && review.state() == Item.Review.State.APPROVED;
    }
}
