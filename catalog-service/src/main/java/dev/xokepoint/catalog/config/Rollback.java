package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.change.Warnings;
import dev.xokepoint.catalog.history.Log;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.History;
import dev.xokepoint.catalog.publish.Live;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/// Makes what a configuration file holds what it was after an earlier change. Approvals, suspensions and secrets are
/// not among that.
public record Rollback(Live live, Changes changes, InstantSource clock) {

    public Apply.Plan plan(long change) {
        record Start(ItemMap items, List<Edit> since) {}
        // Checking a large policy takes a while, so it is done on a copy, and holds up no other request.
        Start start = live.readWithHistory(
                (items, history) -> new Start(ItemMap.of(items, _ -> true), editsSince(history, change)));
        return stage(new Draft(start.items()), change, start.since());
    }

    public Result apply(String who, long change, String shown) {
        List<String> warnings = new ArrayList<>();
        Result result = changes.make(new Author(who, "rollback " + change), (draft, history) -> {
            Apply.Plan plan = stage(draft, change, editsSince(history, change));
            if (!plan.plan().equals(shown)) {
                throw CONFLICT.because("The catalog has changed since the plan was made. Plan again.");
            }
            warnings.addAll(plan.warnings());
        });
        return new Result(result.change(), result.steps(), warnings);
    }

    private static List<Edit> editsSince(History history, long change) {
        if (!Log.entry(history, change).inForce()) {
            throw CONFLICT.because("Change " + change + " is not in force yet.");
        }
        return history.firstEditsAfter(change);
    }

    private Apply.Plan stage(Draft draft, long change, List<Edit> since) {
        ItemMap wanted = ItemMap.of(draft.base(), Kind::configured);
        since.forEach(edit -> wanted.set(edit.key(), edit.before()));
        List<String> warnings = new ArrayList<>(Apply.replace(draft, wanted));
        // What was valid then may not fit a schema that was approved since.
        Apply.requireValid(draft, wanted.all().stream(), "With today's approved tools, the policy of change " + change);
        for (Item item : wanted.all(Kind.SERVER)) {
            var server = (Item.Server) item;
            if (!server.isAtSameUrlIn(draft.base())) {
                warnings.add(
                        "Server " + server.name() + " serves no tool until you run: xokepoint review " + server.name());
            }
        }
        List<Step> steps = Step.of(draft.edits());
        warnings.addAll(Apply.bulkWarning(steps));
        warnings.addAll(Warnings.about(wanted.all(), draft, clock.instant()));
        return new Apply.Plan(Apply.digest(draft, Approvals.UNCHANGED), steps, warnings, List.of());
    }
}
