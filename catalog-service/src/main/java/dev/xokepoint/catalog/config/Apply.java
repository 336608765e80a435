package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.change.Rules;
import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.change.Warnings;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.History;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.catalog.review.Fetcher;
import dev.xokepoint.catalog.review.Findings;
import dev.xokepoint.json.Json;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes the catalog equal to a configuration file.
public final class Apply {
    /// A change of more steps than this may stay unsettled for longer than a call can wait.
    private static final int BULK_STEPS = 10_000;

    private static final int MAX_MISTAKES = 1_000;

    /// `plan` is a digest of exactly what would be done.
    public record Plan(String plan, List<Step> steps, List<String> warnings, List<String> conflicts) {}

    private record Wanted(ItemMap items, @Nullable ItemMap lock) {}

    /// All that a [Wanted] follows from. Without a lock, `reviewed` is what the file is checked against.
    private record Sources(String configuration, @Nullable String lock, List<Item> reviewed) {}

    /// An apply follows its plan, and reading a large file is most of the time of both.
    private final Cache<Sources, Wanted> lastRead = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(1)
            .softValues()
            .build();

    private final Live live;
    private final Changes changes;
    private final Fetcher fetcher;
    private final InstantSource clock;

    public Apply(Live live, Changes changes, Fetcher fetcher, InstantSource clock) {
        this.live = live;
        this.changes = changes;
        this.fetcher = fetcher;
        this.clock = clock;
    }

    /// `lock` is the text of a lock file, whose approvals then replace the catalog's.
    public Plan plan(String configuration, @Nullable String lock) {
        Wanted wanted = read(configuration, lock);
        return live.readWithHistory((items, history) -> {
            var draft = new Draft(items);
            Plan plan = stage(draft, wanted, history);
            List<String> warnings = new ArrayList<>(plan.warnings());
            warnings.addAll(bulkWarning(plan.steps()));
            warnings.addAll(judge(draft, wanted));
            return new Plan(plan.plan(), plan.steps(), warnings, plan.conflicts());
        });
    }

    public Result apply(String who, String configuration, @Nullable String lock, String shown, boolean overwrite) {
        Wanted wanted = read(configuration, lock);
        lastRead.invalidateAll();
        List<String> warnings = new ArrayList<>();
        List<Step> steps = new ArrayList<>();
        List<Item.Server> servers = live.read(items -> toDiscover(items, wanted));
        // An apply that is refused leaves no record, so it must send no credential to a URL of the file.
        if (servers.stream().anyMatch(server -> server.auth() != null)) {
            live.readWithHistory(
                    (items, history) -> agreed(stage(new Draft(items), wanted, history), shown, overwrite));
        }
        List<Findings> found = discover(servers, warnings);
        Result result = changes.make(new Author(who, Author.APPLY), (draft, history) -> {
            Plan plan = agreed(stage(draft, wanted, history), shown, overwrite);
            found.forEach(findings -> findings.record(draft));
            steps.addAll(plan.steps());
            warnings.addAll(plan.warnings());
            warnings.addAll(judge(draft, wanted));
        });
        return new Result(result.change(), steps, warnings);
    }

    private static Plan agreed(Plan plan, String shown, boolean overwrite) {
        if (!plan.plan().equals(shown)) {
            throw CONFLICT.because("The catalog or the file has changed since the plan was made. Plan again.");
        }
        if (!overwrite && !plan.conflicts().isEmpty()) {
            throw CONFLICT.because("This would undo changes made since the last apply: "
                    + String.join("; ", plan.conflicts()) + ". Put them in the file, or use --overwrite.");
        }
        return plan;
    }

    public LockWriter.Written lock() {
        return LockWriter.write(copy(Kind.SERVER, Kind.LISTING, Kind.REVIEW));
    }

    public Export export() {
        return new Export(live.read(items -> ItemMap.of(items, Kind::configured)));
    }

    static List<String> bulkWarning(List<Step> steps) {
        return steps.size() > BULK_STEPS
                ? List.of(
                        "This is a bulk change. While it is published, lists and calls that are not allowed may get 503,"
                                + " and other changes wait, suspensions too.")
                : List.of();
    }

    /// Drafts all that does not depend on what the servers offer.
    private static Plan stage(Draft draft, Wanted wanted, History history) {
        List<String> warnings = new ArrayList<>(replace(draft, wanted.items()));
        Approvals approvals = wanted.lock() == null ? Approvals.UNCHANGED : Approvals.of(wanted.lock(), draft);
        warnings.addAll(approvals.warnings());
        return new Plan(
                digest(draft, approvals),
                Stream.concat(Step.of(draft.edits()).stream(), approvals.steps().stream())
                        .toList(),
                warnings,
                Stream.concat(Drift.undoneBy(draft, history.sinceApply()).stream(), approvals.conflicts().stream())
                        .toList());
    }

    /// Holds the draft against the definitions last fetched, and returns the warnings.
    private List<String> judge(Draft draft, Wanted wanted) {
        List<String> drifted = wanted.lock() == null ? List.of() : Approvals.judge(wanted.lock(), draft);
        return Stream.concat(drifted.stream(), Warnings.about(wanted.items().all(), draft, clock.instant()).stream())
                .toList();
    }

    /// Returns a warning for each server whose reviews go.
    static List<String> replace(Draft draft, ItemMap wanted) {
        Items current = draft.base();
        for (Kind kind : Kind.values()) {
            if (kind.configured()) {
                current.all(kind).stream()
                        .map(Item::key)
                        .filter(key -> wanted.get(key) == null)
                        .forEach(draft::remove);
            }
        }
        wanted.all().forEach(draft::put);
        dropOrphans(draft);
        List<String> warnings = new ArrayList<>();
        for (Item item : current.all(Kind.SERVER)) {
            var server = (Item.Server) item;
            if (!server.isAtSameUrlIn(wanted)) {
                Findings.forget(draft, server.name());
                if (!current.ownedBy(Kind.REVIEW, server.name()).isEmpty()) {
                    warnings.add("Server " + server.name() + " loses its reviews, because it moves or goes.");
                }
            }
        }
        return warnings;
    }

    /// Holds items that the draft may not have touched against the rules. `what` starts the refusal.
    static void requireValid(Draft draft, Stream<Item> items, String what) {
        var rules = new Rules(draft);
        List<Mistake> mistakes = items.flatMap(item -> rules.flawsOf(item).stream()
                        .map(flaw -> new Mistake(null, null, "In the " + item.key() + ": " + flaw.message())))
                .limit(MAX_MISTAKES)
                .toList();
        if (!mistakes.isEmpty()) {
            throw RefusedException.invalid(what, mistakes);
        }
    }

    static void dropOrphans(Draft draft) {
        draft.base().all(Kind.CONSENT).stream()
                .map(Item::key)
                .filter(consent -> isOrphan(consent, draft))
                .forEach(draft::remove);
    }

    /// A consent must not pass to a later agent of the same name, nor to another issuer's subject of the same id.
    private static boolean isOrphan(Key consent, Draft draft) {
        String connection = consent.name().substring(0, consent.name().indexOf('/'));
        Function<Items, Optional<String>> issuer =
                items -> Optional.ofNullable(items.connection(connection)).map(Item.Connection::issuer);
        return draft.agent(consent.owner()) == null || !issuer.apply(draft).equals(issuer.apply(draft.base()));
    }

    private static List<Item.Server> toDiscover(Items current, Wanted wanted) {
        return wanted.items().all(Kind.SERVER).stream()
                .map(Item.Server.class::cast)
                .filter(Item.Server::enabled)
                .filter(server -> current.listing(server.name()) == null
                        || !server.isAtSameUrlIn(current)
                        || (wanted.lock() != null && server.isAtSameUrlIn(wanted.lock())))
                .toList();
    }

    private Wanted read(String configuration, @Nullable String lockText) {
        ItemMap current = lockText == null ? copy(Kind.INSTALLATION, Kind.SERVER, Kind.REVIEW) : new ItemMap();
        var sources = new Sources(configuration, lockText, current.all());
        Wanted wanted = lastRead.getIfPresent(sources);
        if (wanted == null) {
            ItemMap lock = lockText == null ? null : Lock.read(lockText);
            wanted = new Wanted(Configuration.read(configuration, lock == null ? current : lock, lock != null), lock);
            lastRead.put(sources, wanted);
        }
        return wanted;
    }

    /// A large file takes a while, so it is read or written against a copy, and holds up no other request.
    private ItemMap copy(Kind... kinds) {
        return live.read(items -> ItemMap.of(items, List.of(kinds)::contains));
    }

    private List<Findings> discover(List<Item.Server> servers, List<String> warnings) {
        List<Findings> found = new ArrayList<>();
        for (var fetch : servers.stream().map(fetcher::start).toList()) {
            try {
                found.add(fetch.get());
            } catch (RefusedException e) {
                warnings.add(e.getMessage());
            }
        }
        return found;
    }

    static String digest(Draft draft, Approvals approvals) {
        var digest = Hashing.sha256().newHasher();
        draft.edits().stream()
                .filter(edit -> edit.key().kind().configured())
                .forEach(edit -> digest.putString(Json.TRUSTED.mapper().writeValueAsString(edit), UTF_8));
        approvals.steps().forEach(step -> digest.putString(step.toString(), UTF_8));
        return digest.hash().toString();
    }
}
