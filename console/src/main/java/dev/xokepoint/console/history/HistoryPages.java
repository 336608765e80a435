package dev.xokepoint.console.history;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import com.google.common.collect.Maps;
import dev.xokepoint.catalog.admin.Needs;
import dev.xokepoint.catalog.admin.Operations;
import dev.xokepoint.catalog.change.Plans;
import dev.xokepoint.catalog.config.Apply;
import dev.xokepoint.catalog.config.Rollback;
import dev.xokepoint.catalog.history.Log;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.publish.History;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.console.paging.Pager;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Html;
import dev.xokepoint.console.web.Links;
import dev.xokepoint.console.web.Pages;
import dev.xokepoint.console.web.Visit;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.PathVariable;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/// Who changed what, and going back.
@Pages
final class HistoryPages {
    private static final int CHANGES = 25;
    private static final int STEPS = 25;

    private final Log log;
    private final Rollback rollback;

    HistoryPages(Operations operations) {
        log = operations.log();
        rollback = operations.rollback();
    }

    @Get("/history")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> list(@RequestAttribute Visit visit) {
        String before = visit.query().text("before");
        return visit.page("history/list", log.page(before.isEmpty() ? Long.MAX_VALUE : number(before), CHANGES));
    }

    @Get("/history/{change}")
    @Needs(AdminRole.VIEWER)
    HttpResponse<String> show(@RequestAttribute Visit visit, @PathVariable String change) {
        long number = number(change);
        History.Entry entry = log.live().history(history -> Log.entry(history, number));
        SortedMap<String, Integer> counts = Log.stepsByKind(entry);
        String kind = visit.query().text("kind");
        Map<String, Integer> wanted = Maps.filterKeys(counts, each -> kind.isEmpty() || each.equals(kind));
        var pager =
                Pager.of(visit.query(), Links.of(Links.change(number), "kind", kind), STEPS, ChangePage.sum(wanted));
        List<StepDiff> steps = log.excerpt(number, List.copyOf(wanted.keySet()), pager.from(), STEPS).stream()
                .map(StepDiff::of)
                .toList();
        return visit.page("history/change", new ChangePage(entry, counts, kind, steps, pager));
    }

    /// A rollback has a plan of its own, with warnings that no other change gives.
    @Post("/history/{change}/rollback")
    HttpResponse<String> rollBack(
            @RequestAttribute Visit visit, @PathVariable String change, @Body @Nullable String body) {
        long number = number(change);
        String agreed = Form.of(body).text("plan");
        if (agreed.isEmpty()) {
            Apply.Plan plan = rollback.plan(number);
            var shown = new Plans.Plan(plan.plan(), plan.steps(), plan.warnings());
            return visit.page("parts/plan", new Visit.Question("Roll back to change " + number, shown, false));
        }
        Long made = rollback.apply(visit.who(), number, agreed).change();
        return Html.redirect(visit.request(), Links.of("/history", "made", Objects.toString(made, "")));
    }

    private static long number(String text) {
        if (!text.matches("[0-9]{1,12}")) {
            throw NOT_FOUND.because("The history has no change " + Hints.quote(text) + ".");
        }
        return Long.parseLong(text);
    }
}
