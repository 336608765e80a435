package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.change.Warnings;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.catalog.review.Fetcher;
import dev.xokepoint.catalog.review.Findings;
import dev.xokepoint.json.Json;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Makes the catalog equal to a configuration file.
public final class Apply {
    /// A change of more steps than this may stay unsettled for longer than a call can wait.
    private static final int BULK_STEPS = 10_000;

    /// `plan` is a digest of exactly what would be done.
    public record Plan(String plan, List<Step> steps, List<String> warnings, List<String> conflicts) {}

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

    public Plan plan(String configuration) {
        ItemMap wanted = read(configuration);
        return live.readWithHistory((items, history) -> {
            var draft = new Draft(items);
            List<String> warnings = new ArrayList<>(replace(draft, wanted));
            List<Step> steps = Step.of(draft.edits());
            if (steps.size() > BULK_STEPS) {
                warnings.add(
                        "This is a bulk change. While it is published, lists and calls that are not allowed may get 503.");
            }
            warnings.addAll(Warnings.about(wanted.all(), draft, clock.instant()));
            return new Plan(digest(draft), steps, warnings, Drift.undoneBy(draft, history.sinceApply()));
        });
    }

    public Result apply(String who, String configuration, String plan, boolean overwrite) {
        ItemMap wanted = read(configuration);
        List<String> warnings = new ArrayList<>();
        List<Findings> found = discover(live.read(items -> undiscovered(items, wanted)), warnings);
        Result result = changes.make(new Author(who, Author.APPLY), (draft, history) -> {
            warnings.addAll(replace(draft, wanted));
            if (!digest(draft).equals(plan)) {
                throw CONFLICT.because("The catalog or the file has changed since the plan was made. Plan again.");
            }
            List<String> undone = overwrite ? List.of() : Drift.undoneBy(draft, history.sinceApply());
            if (!undone.isEmpty()) {
                throw CONFLICT.because("This would undo changes made since the last apply: " + String.join("; ", undone)
                        + ". Put them in the file, or use --overwrite.");
            }
            found.forEach(findings -> findings.record(draft));
            warnings.addAll(Warnings.about(wanted.all(), draft, clock.instant()));
        });
        return new Result(result.change(), result.steps(), warnings);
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

    private static List<Item.Server> undiscovered(Items current, Items wanted) {
        return wanted.all(Kind.SERVER).stream()
                .map(Item.Server.class::cast)
                .filter(server ->
                        server.enabled() && (current.listing(server.name()) == null || !server.isAtSameUrlIn(current)))
                .toList();
    }

    /// A large file takes a while, so it is read against a copy, and holds up no other request.
    private ItemMap read(String configuration) {
        var reviewed = new ItemMap();
        live.read(items -> Stream.concat(items.all(Kind.SERVER).stream(), items.all(Kind.REVIEW).stream())
                        .toList())
                .forEach(item -> reviewed.set(item.key(), item));
        return Configuration.read(configuration, reviewed);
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

    private static String digest(Draft draft) {
        var digest = Hashing.sha256().newHasher();
        draft.edits().stream()
                .filter(edit -> edit.key().kind().configured())
                .forEach(edit -> digest.putString(Json.TRUSTED.mapper().writeValueAsString(edit), UTF_8));
        return digest.hash().toString();
    }
}
